package t;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.*;
import java.util.*;

// The Java side of package model, and the classes of the corpus.

enum Color { RED, GREEN, BLUE { @Override public String toString() { return "a constant with a body"; } } }

class User implements Serializable { String name; int age; List<String> tags; }

class Admin extends User { int level; }

class Base implements Serializable { String name; long id; List<String> extra; }

class Child extends Base { String name; int own; }

class Node implements Serializable { int v; Node next; List<Node> edges; Map<String, Node> named; Object extra; }

class Boxed implements Serializable {
    Integer i; Long l; Double d; Boolean b; Short s; Byte y; Float f; Character c; String str; Date date;
}

class Everything implements Serializable {
    boolean flag; byte tiny; short small; int number; long large; float single; double precise;
    @Required String text; byte[] data; Date when; @Required Boxed boxed;
    @Required Color color; Color maybe; DayOfWeek day;
    BigDecimal amount; BigInteger huge; @Required UUID id;
    int[] ints; long[][] grid; @Required List<String> words; List<User> users; @Required User[] crowd; List<Integer> holes;
    @Required Set<String> unique; @Required Set<Long> ordered; @Required Map<String, Long> counts; @Required Map<Integer, List<String>> groups;
    Admin admin; Object object;
}

class Times implements Serializable {
    Instant instant; Duration duration; Period period; LocalDate localDate; LocalTime localTime; LocalDateTime localDateTime;
    OffsetTime offsetTime; OffsetDateTime offsetDateTime; ZonedDateTime zonedDateTime; ZoneOffset zoneOffset; ZoneId zone;
    Year year; YearMonth yearMonth; MonthDay monthDay;
}

class BizEx extends RuntimeException {
    int code;

    BizEx() {}

    BizEx(String message) { super(message); }
}

class Outcome implements Serializable { Throwable failure; }

/** Marks a field whose Go type has no nil, in itself or in its elements. */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@interface Required {}

class WithEnum implements Serializable { Color a, b, n; User u, u2; }
class Money implements Serializable { BigDecimal a, b; }
class Lists implements Serializable { List<String> a, b; }
class Maps implements Serializable { Map<String, String> a, b; }
class Pair implements Serializable { Object a, b; }
class Evolved implements Serializable { String keep; int gone; User tail; }
class Unreg implements Serializable { int x; Unreg self; }

class K implements Serializable { int v; }
class K0 extends K {} class K1 extends K {} class K2 extends K {} class K3 extends K {} class K4 extends K {}
class K5 extends K {} class K6 extends K {} class K7 extends K {} class K8 extends K {} class K9 extends K {}
class K10 extends K {} class K11 extends K {} class K12 extends K {} class K13 extends K {} class K14 extends K {}
class K15 extends K {} class K16 extends K {} class K17 extends K {} class K18 extends K {} class K19 extends K {}

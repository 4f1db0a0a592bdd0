package t;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.*;
import java.util.*;
import java.util.stream.Collectors;

/** Spells a value as describe_test.go does, without Hessian. Objects are numbered, so that sharing shows. */
class Describer {
    private final Map<Object, Integer> objects = new IdentityHashMap<>();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    String describe(Object v) {
        if (v == null) return "null";
        if (v instanceof Boolean || v instanceof Byte || v instanceof Short || v instanceof Integer) return v.toString();
        if (v instanceof Long) return v + "L";
        if (v instanceof Float || v instanceof Double) return "d" + Long.toHexString(Double.doubleToLongBits(((Number) v).doubleValue()));
        if (v instanceof String || v instanceof Character) return quote(v.toString());
        if (v instanceof char[] chars) return quote(new String(chars));
        if (v instanceof byte[] bytes) return "x" + HexFormat.of().formatHex(bytes);
        if (v instanceof Date date) return "@" + date.getTime();
        if (v instanceof Enum<?> constant) return constant.getDeclaringClass().getName() + "." + constant.name();
        if (v instanceof BigDecimal || v instanceof BigInteger || v instanceof UUID || v instanceof Locale) return "(" + v + ")";
        if (v.getClass().getName().startsWith("java.time.")) return describe(parts(v));
        if (!(v instanceof Collection || v instanceof Map || v.getClass().isArray())) return object(v);
        if (!open.add(v)) return "cycle";
        String text = container(v);
        open.remove(v);
        return text;
    }

    private static String quote(String s) {
        StringBuilder out = new StringBuilder("'");
        for (char c : s.toCharArray()) {
            if (c > ' ' && c < 127) out.append(c);
            else out.append('%').append(Integer.toHexString(c));
        }
        return out.append("'").toString();
    }

    private String container(Object v) {
        List<String> items = new ArrayList<>();
        if (v instanceof Map<?, ?> map) {
            Map<String, Object> sorted = new TreeMap<>();
            map.forEach((key, value) -> sorted.put(new Describer().describe(key), value));
            sorted.forEach((key, value) -> items.add(key + "=" + describe(value)));
            return "{" + String.join(",", items) + "}";
        }
        if (v instanceof Collection<?> list) list.forEach(item -> items.add(describe(item)));
        else for (int n = 0; n < Array.getLength(v); n++) items.add(describe(Array.get(v, n)));
        if (v instanceof Set) Collections.sort(items);
        return "[" + String.join(",", items) + "]";
    }

    private String object(Object v) {
        if (objects.containsKey(v)) return "#" + objects.get(v);
        objects.put(v, objects.size());
        Map<String, Object> values = new TreeMap<>();
        if (v instanceof StackTraceElement frame) {
            objects.remove(v);
            return describe(Arrays.asList(frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
        }
        if (v instanceof Throwable t) {
            values.put("detailMessage", t.getMessage());
            values.put("cause", t.getCause());
            values.put("stackTrace", t.getStackTrace());
            values.put("suppressedExceptions", t.getSuppressed());
        }
        for (Field field : fields(v.getClass())) {
            try {
                if (!values.containsKey(field.getName())) values.put(field.getName(), field.get(v));
            } catch (IllegalAccessException e) {
                throw new AssertionError(e);
            }
        }
        return v.getClass().getName()
            + values.entrySet().stream().map(e -> e.getKey() + ":" + describe(e.getValue())).collect(Collectors.joining(",", "{", "}"));
    }

    /** Lists the fields that the test's own classes declare, a subclass's first. */
    static List<Field> fields(Class<?> type) {
        List<Field> all = new ArrayList<>();
        for (; type.getName().startsWith("t."); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) all.add(field);
            }
        }
        return all;
    }

    private static List<Object> parts(Object v) {
        if (v instanceof Instant t) return List.of(t.getEpochSecond(), t.getNano());
        if (v instanceof Duration t) return List.of(t.getSeconds(), t.getNano());
        if (v instanceof Period t) return List.of(t.getYears(), t.getMonths(), t.getDays());
        if (v instanceof LocalDate t) return List.of(t.getYear(), t.getMonthValue(), t.getDayOfMonth());
        if (v instanceof LocalTime t) return List.of(t.getHour(), t.getMinute(), t.getSecond(), t.getNano());
        if (v instanceof LocalDateTime t) return List.of(t.toLocalDate(), t.toLocalTime());
        if (v instanceof OffsetTime t) return List.of(t.toLocalTime(), t.getOffset());
        if (v instanceof OffsetDateTime t) return List.of(t.toLocalDateTime(), t.getOffset());
        if (v instanceof ZonedDateTime t) return List.of(t.toLocalDateTime(), t.getOffset(), t.getZone().getId());
        if (v instanceof ZoneOffset t) return List.of(t.getTotalSeconds());
        if (v instanceof ZoneId t) return List.of(t.getId());
        if (v instanceof Year t) return List.of(t.getValue());
        if (v instanceof YearMonth t) return List.of(t.getYear(), t.getMonthValue());
        MonthDay t = (MonthDay) v;
        return List.of(t.getMonthValue(), t.getDayOfMonth());
    }
}

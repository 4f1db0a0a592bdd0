package t;

import java.io.IOException;
import java.lang.reflect.*;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.*;
import java.util.*;

/** Makes seeded values from the declarations of their classes. Nodes form cycles. */
class Maker {
    private final Random random;
    private final List<Node> nodes = new ArrayList<>();
    private int depth;

    Maker(long seed) { random = new Random(seed * 0x9e3779b97f4a7c15L); }

    Object make(String kind) throws ReflectiveOperationException {
        switch (kind) {
            case "text": // an emoji at each place around the end of a chunk
                return "aé中".substring(random.nextInt(3)).substring(0, 1).repeat(32765 + random.nextInt(5)) + "😀".repeat(1 + random.nextInt(20000));
            case "classes":
                List<Object> list = new ArrayList<>();
                for (int n = 0; n < 60; n++) list.add(make(Class.forName("t.K" + (n < 20 ? n : random.nextInt(20))), true));
                return list;
            default:
                return make(Class.forName("t." + kind), true);
        }
    }

    @SafeVarargs
    private <T> T pick(T... choices) { return choices[random.nextInt(choices.length)]; }

    private Object make(Type type, boolean required) throws ReflectiveOperationException {
        Class<?> c = (Class<?>) (type instanceof ParameterizedType p ? p.getRawType() : type);
        if (!required && !c.isPrimitive() && (depth > 8 || random.nextInt(5) == 0)) return null;
        Object simple = scalar(c);
        if (simple == null) simple = time(c);
        if (simple != null) return simple;
        depth++;
        Object made = composite(type, c, required);
        depth--;
        return made;
    }

    private Object scalar(Class<?> c) {
        long bits = random.nextLong() >> random.nextInt(64);
        if (c == boolean.class || c == Boolean.class) return random.nextBoolean();
        if (c == byte.class || c == Byte.class) return (byte) bits;
        if (c == short.class || c == Short.class) return (short) bits;
        if (c == int.class || c == Integer.class) return (int) bits;
        if (c == long.class || c == Long.class) return bits;
        if (c == float.class || c == Float.class) return pick(random.nextFloat(), (short) bits / 10f);
        if (c == double.class || c == Double.class) return pick(random.nextGaussian(), (int) bits * 0.001, (int) bits / 1000.0, (double) bits);
        if (c == Character.class) return pick('x', 'é', '中');
        if (c == Date.class) return new Date(pick(bits >> 20, (bits >> 40) * 60_000));
        if (c == BigInteger.class) return new BigInteger(random.nextInt(200), random).multiply(BigInteger.valueOf(bits));
        if (c == BigDecimal.class) return BigDecimal.valueOf(bits, random.nextInt(40) - 20);
        if (c == UUID.class) return new UUID(random.nextLong(), random.nextLong());
        if (c.isEnum()) return pick(c.getEnumConstants());
        if (c == byte[].class) {
            byte[] data = new byte[pick(0, 15, 16, 1023, 1024, 9000)];
            random.nextBytes(data);
            return data;
        }
        if (c != String.class) return null;
        StringBuilder text = new StringBuilder();
        for (int n = pick(0, 3, 8, 31, 32, 70); n > 0; n--) text.append(random.nextInt(9) > 0 ? "k" : pick("\0", "é", "中", "😀"));
        return text.toString();
    }

    private Object time(Class<?> c) throws ReflectiveOperationException {
        if (!c.getName().startsWith("java.time.")) return null;
        ZonedDateTime t = Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000))
            .atZone(ZoneId.of(pick("Asia/Shanghai", "America/St_Johns", "Europe/Paris")));
        if (c == Duration.class) return Duration.ofNanos(random.nextLong());
        if (c == Period.class) return Period.of(random.nextInt(), random.nextInt(12), -random.nextInt(31));
        return c.getMethod("from", java.time.temporal.TemporalAccessor.class).invoke(null, t);
    }

    private Object composite(Type type, Class<?> c, boolean required) throws ReflectiveOperationException {
        int count = depth > 4 ? random.nextInt(2) : pick(0, 1, 2, 3, 9);
        if (c == Object.class) return make(pick(Integer.class, Long.class, Double.class, String.class, User.class, Color.class, Node.class, long[].class), true);
        if (c == Throwable.class) return throwable();
        if (c.isArray()) {
            Object array = Array.newInstance(c.getComponentType(), count);
            for (int n = 0; n < count; n++) Array.set(array, n, make(c.getComponentType(), required));
            return array;
        }
        if (type instanceof ParameterizedType p) {
            Type[] arguments = p.getActualTypeArguments();
            if (c == Map.class) {
                Map<Object, Object> map = pick(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>());
                while (count-- > 0) map.put(make(arguments[0], true), make(arguments[1], required));
                return map;
            }
            Collection<Object> items = c == Set.class ? pick(new HashSet<>(), new TreeSet<>()) : pick(new ArrayList<>(), new LinkedList<>());
            while (count-- > 0) items.add(make(arguments[0], required || arguments[0] == String.class));
            return items;
        }
        if (c == Node.class && nodes.size() > random.nextInt(12)) return nodes.get(random.nextInt(nodes.size()));
        Object object = c.getDeclaredConstructor().newInstance();
        if (object instanceof Node node) nodes.add(node);
        for (Field field : Describer.fields(c)) {
            boolean hasNoNil = field.isAnnotationPresent(Required.class) || c == Times.class || field.getName().equals("name");
            field.set(object, make(field.getGenericType(), hasNoNil));
        }
        return object;
    }

    private Throwable throwable() throws ReflectiveOperationException {
        String message = pick(null, "failed: " + scalar(String.class));
        Throwable t = pick(new IllegalStateException(message), new IOException(message), new BizEx(message));
        if (t instanceof BizEx own) own.code = random.nextInt();
        t.setStackTrace(Arrays.copyOf(t.getStackTrace(), 3));
        if (depth < 4 && random.nextBoolean()) t.initCause((Throwable) make(Throwable.class, true));
        if (depth < 4 && random.nextInt(3) == 0) t.addSuppressed((Throwable) make(Throwable.class, true));
        return t;
    }
}

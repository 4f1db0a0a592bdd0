package t;

import java.io.*;
import java.util.*;

/**
 * Answers a line with a line, by the Hessian library in the package that its argument names.
 * An answer begins with "ok" or "error". Values travel in hex.
 *
 * <pre>
 * make KIND SEED          a random value, and its description
 * read VALUE              its description, and its class
 * check VALUE DESCRIPTION asserts that the value is as described, and writes it anew
 * call COUNT VALUES       reads that many values from one stream, and writes them to one
 * </pre>
 */
public class Peer {
    private static String library;

    public static void main(String[] arguments) throws IOException {
        library = arguments[0];
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            try {
                System.out.println("ok " + answer(line.split(" ")));
            } catch (Throwable t) {
                StringBuilder causes = new StringBuilder("error");
                for (; t != null; t = t.getCause()) causes.append(" ").append(t.toString().replaceAll("\\s", " "));
                System.out.println(causes);
            }
        }
    }

    private static String answer(String[] words) throws Exception {
        if (words[0].equals("make")) {
            Object made = new Maker(Long.parseLong(words[2])).make(words[1]);
            return write(Arrays.asList(made)) + " " + new Describer().describe(made);
        }
        if (words[0].equals("call")) {
            List<Object> values = read(words[2], Integer.parseInt(words[1]));
            return write(values) + " " + new Describer().describe(values);
        }
        List<Object> values = read(words[1], 1);
        Object value = values.get(0);
        String found = new Describer().describe(value);
        if (words[0].equals("read")) return found + " " + (value == null ? "null" : value.getClass().getTypeName());
        if (!found.equals(words[2])) {
            int from = Math.max(0, Arrays.mismatch(found.toCharArray(), words[2].toCharArray()) - 60);
            throw new AssertionError(String.format("received %.200s in place of %.200s", found.substring(from), words[2].substring(from)));
        }
        return write(values);
    }

    private static List<Object> read(String hex, int count) throws Exception {
        Class<?> type = Class.forName(library + ".Hessian2Input");
        Object in = type.getConstructor(InputStream.class).newInstance(new ByteArrayInputStream(HexFormat.of().parseHex(hex)));
        List<Object> values = new ArrayList<>();
        while (values.size() < count) values.add(type.getMethod("readObject").invoke(in));
        return values;
    }

    private static String write(List<Object> values) throws Exception {
        Class<?> type = Class.forName(library + ".Hessian2Output");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Object out = type.getConstructor(OutputStream.class).newInstance(bytes);
        for (Object value : values) type.getMethod("writeObject", Object.class).invoke(out, value);
        type.getMethod("flush").invoke(out);
        return HexFormat.of().formatHex(bytes.toByteArray());
    }
}

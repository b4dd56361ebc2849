import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Driver for java.net and Commons Lang 3, on any JDK from 17. Lines are UTF-16BE in hex. */
public final class Driver {
    private static final HexFormat HEX = HexFormat.of();
    private static final Map<String, UnaryOperator<String>> FUNCTIONS = Map.of(
            "encode java.URLEncoder", s -> URLEncoder.encode(s, UTF_8),
            "decode java.URLDecoder", s -> URLDecoder.decode(s, UTF_8));
    private static final Map<String, String> FORMATS =
            Map.of("html4", "Html4", "xml", "Xml", "java", "Java", "ecmascript", "EcmaScript");

    public static void main(String[] args) throws ReflectiveOperationException {
        var call = FUNCTIONS.get(args[0] + " " + args[1]);
        var version = "Java " + System.getProperty("java.version");
        if (FORMATS.containsKey(args[1])) {
            // By reflection, so that java.net can be asked without the jar.
            var utils = Class.forName("org.apache.commons.lang3.StringEscapeUtils");
            call = operator(utils, args[0] + FORMATS.get(args[1]));
            version = "Commons Lang " + utils.getPackage().getImplementationVersion() + ", " + version;
        }
        serve(version, call);
    }

    @SuppressWarnings("unchecked")
    private static UnaryOperator<String> operator(Class<?> owner, String name)
            throws ReflectiveOperationException {
        var handle = MethodHandles.publicLookup().unreflect(owner.getMethod(name, String.class));
        return MethodHandleProxies.asInterfaceInstance(UnaryOperator.class, handle);
    }

    private static void serve(String version, UnaryOperator<String> call) {
        var in = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
        try (var out = new PrintWriter(System.out)) {
            out.println(version);
            in.lines().forEach(line -> out.println(answer(call, line)));
        }
    }

    private static String answer(UnaryOperator<String> call, String line) {
        // A charset would replace lone surrogates; a char buffer keeps them.
        var input = ByteBuffer.wrap(HEX.parseHex(line)).asCharBuffer().toString();
        try {
            var output = call.apply(input);
            var bytes = ByteBuffer.allocate(2 * output.length());
            bytes.asCharBuffer().put(output);
            return HEX.formatHex(bytes.array());
        } catch (IllegalArgumentException refused) {
            return "error";
        }
    }
}

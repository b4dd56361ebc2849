import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Driver for java.net, on any JDK from 17. Lines are UTF-16BE in hex. */
public final class Driver {
    private static final HexFormat HEX = HexFormat.of();
    private static final Map<String, UnaryOperator<String>> FUNCTIONS = Map.of(
            "encode java.URLEncoder", s -> URLEncoder.encode(s, UTF_8),
            "decode java.URLDecoder", s -> URLDecoder.decode(s, UTF_8));

    public static void main(String[] args) {
        var call = FUNCTIONS.get(args[0] + " " + args[1]);
        var in = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
        try (var out = new PrintWriter(System.out)) {
            out.println("Java " + System.getProperty("java.version"));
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

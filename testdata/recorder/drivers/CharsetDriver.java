import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.HexFormat;

/** Driver for Java's charsets. The first argument names one. Lines are UTF-16BE in hex. */
public final class CharsetDriver {
    private static final HexFormat HEX = HexFormat.of();

    public static void main(String[] args) throws Exception {
        var charset = Charset.forName(args[0]);
        var function = args[1] + " " + args[2];
        var in = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
        try (var out = new PrintWriter(System.out)) {
            out.println("Java " + System.getProperty("java.version"));
            for (String line; (line = in.readLine()) != null; ) {
                var input = ByteBuffer.wrap(HEX.parseHex(line)).asCharBuffer().toString();
                try {
                    var output = new StringBuilder();
                    call(function, input, charset).chars()
                            .forEach(unit -> output.append(HEX.toHexDigits((char) unit)));
                    out.println(output);
                } catch (IllegalArgumentException refused) {
                    out.println("error");
                }
            }
        }
    }

    private static String call(String function, String input, Charset charset)
            throws CharacterCodingException {
        return switch (function) {
            case "encode java.URLEncoder" -> URLEncoder.encode(input, charset);
            case "decode java.URLDecoder" -> URLDecoder.decode(input, charset);
            case "encode table" -> {
                var encoder = charset.newEncoder().onUnmappableCharacter(CodingErrorAction.IGNORE);
                yield ISO_8859_1.decode(encoder.encode(CharBuffer.wrap(input))).toString();
            }
            case "decode table" -> new String(input.getBytes(ISO_8859_1), charset);
            default -> throw new UnsupportedOperationException(function);
        };
    }
}

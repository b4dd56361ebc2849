import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.logging.LogManager;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.util.ServerInfo;

/** Driver for getParameterMap: sends each query to a Tomcat of its own, on loopback. */
public final class ServletDriver {
    private static final HexFormat HEX = HexFormat.of();
    private static final String LOOPBACK = "127.0.0.1";
    private static final int TIMEOUT_MILLISECONDS = 30_000;

    public static void main(String[] args) throws IOException, LifecycleException {
        // Tomcat would log every query that it dislikes.
        LogManager.getLogManager().reset();
        var folder = Files.createTempDirectory("urlens-tomcat");
        var tomcat = configure(folder);
        var in = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
        try (var out = new PrintWriter(System.out)) {
            tomcat.start();
            var version = ServerInfo.getServerNumber();
            out.println("Tomcat " + version + ", Java " + System.getProperty("java.version"));
            for (String line; (line = in.readLine()) != null; ) {
                out.println(ask(tomcat.getConnector().getLocalPort(), HEX.parseHex(line)));
            }
        } finally {
            tomcat.stop();
            tomcat.destroy();
            try (var paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
            }
        }
    }

    private static Tomcat configure(Path folder) {
        var tomcat = new Tomcat();
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", LOOPBACK);
        var context = tomcat.addContext("", null);
        // The annotations API is in another jar, and nothing here needs it.
        context.setIgnoreAnnotations(true);
        Tomcat.addServlet(context, "echo", new Echo());
        context.addServletMappingDecoded("/", "echo");
        return tomcat;
    }

    // A bare socket, because an HTTP client would escape or refuse the awkward queries.
    private static String ask(int port, byte[] query) throws IOException {
        try (var socket = new Socket(LOOPBACK, port)) {
            socket.setSoTimeout(TIMEOUT_MILLISECONDS);
            var request = "GET /?" + new String(query, ISO_8859_1) + " HTTP/1.0\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            var response = new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
            if (response.startsWith("HTTP/1.1 400")) {
                return "error";
            }
            if (!response.startsWith("HTTP/1.1 200")) {
                throw new IOException("unexpected response: " + response);
            }
            return response.substring(response.indexOf("\r\n\r\n") + 4);
        }
    }

    private static final class Echo extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException {
            response.getWriter().print(request.getParameterMap().entrySet().stream()
                    .map(entry -> quote(entry.getKey()) + ":" + list(entry.getValue()))
                    .collect(joining(",", "{", "}")));
        }

        private static String list(String[] values) {
            return Arrays.stream(values).map(Echo::quote).collect(joining(",", "[", "]"));
        }

        private static String quote(String text) {
            return '"' + HEX.formatHex(text.getBytes(UTF_8)) + '"';
        }
    }
}

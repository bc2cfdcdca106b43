package dev.lakedoctor.spark.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.spark.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceConnectionTest {
    @TempDir
    Path work;

    @Test
    void aBusyServiceIsWaitedForAndARefusedRunFailsAlone() throws Exception {
        assertThat(send(429, 200).sentTo()).isNotNull();
        assertThat(send(503, 503, 200).sentTo()).isNotNull();
        assertThat(send(413).error()).contains("not sent", "413");
        assertThat(send(500, 400, 500, 400, 500, 400).error()).contains("not sent", "500");
        assertThatThrownBy(() -> send(401)).hasMessageContaining("--token-file");
    }

    @Test
    void secretsAreKeptOutOfArgumentsAndMessages() throws IOException {
        assertThatThrownBy(() -> Service.checked("https://me:hunter2@localhost"))
                .hasMessageNotContaining("hunter2");
        Path file = Files.writeString(work.resolve("token"), "hunter2\nand more");
        assertThatThrownBy(() -> new Service("http://localhost", file.toString()).connect(Analyzer.load()))
                .hasMessageContaining("a token and nothing else")
                .hasMessageNotContaining("hunter2");
    }

    private LogResult send(Integer... answers) throws Exception {
        Iterator<Integer> statuses = List.of(answers).iterator();
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().add("Retry-After", "0");
            exchange.sendResponseHeaders(statuses.next(), 0);
            exchange.getResponseBody().write("{\"detail\": \"Because.\"}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            Fixtures.write(work.resolve("app"), Fixtures.log("cost/spills.gz"));
            LogResult read = new LogAnalysis(
                            Analyzer.load(), new LogAnalysis.Settings(Map.of(), null, null, "USD", Duration.ofHours(1)))
                    .of(new PendingLog("app", work.toString(), "app", List.of("app"), "app", null))
                    .orElseThrow();
            LogResult sent = new ServiceConnection(
                            "http://127.0.0.1:" + server.getAddress().getPort(), null)
                    .send(read);
            assertThat(statuses.hasNext()).isFalse();
            return sent;
        } finally {
            server.stop(0);
        }
    }
}

package dev.lakedoctor.cli;

import static dev.lakedoctor.cli.Outcome.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.core.internal.example.Example;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogOptionTest {
    @TempDir
    Path folder;

    @Test
    void commandsTakeATableByNameFromTheServicesFileOfSettings() throws IOException {
        Path table = folder.resolve("trips");
        Path archive = Example.named("stuck-table").orElseThrow().writeTo(folder);
        assertThat(new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", folder.toString())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
        byte[] entry = Json.write(Map.of(
                        "Table", Map.of("Name", "trips", "StorageDescriptor", Map.of("Location", "file:" + table))))
                .getBytes(UTF_8);
        HttpServer glue = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        glue.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, entry.length);
                exchange.getResponseBody().write(entry);
            }
        });
        glue.start();
        try {
            String config = "--config="
                    + Files.writeString(folder.resolve("lakedoctor.yaml"), """
                    server.port: 8081
                    glue-port: %d
                    lakedoctor:
                      storage.roots: /data
                      catalogs:
                        prod_eu:
                          type: glue
                          uri: http://127.0.0.1:${glue-port}
                          region: us-east-1
                          access-key-id: test
                          secret-access-key: not-a-real-key
                          timeout: 2m
                    """.formatted(
                                    glue.getAddress().getPort()));

            assertThat(run("analyze", "--catalog=prod_eu", config, "sales.trips")
                            .out())
                    .contains("It is sales.trips in the catalog prod_eu.");
            assertThat(run("history", "--catalog=prod_eu", config, "sales.trips"))
                    .isEqualTo(run("history", table.toString()));
            assertThat(run("small-files", "--catalog=prod_eu", config, "sales.trips"))
                    .isEqualTo(run("small-files", table.toString()));
        } finally {
            glue.stop(0);
        }
    }

    @Test
    void aServicesCatalogsAreNotTakenFromAFileHere() {
        Outcome outcome = run("analyze", "--server=http://127.0.0.1:1", "--catalog=prod", "--config=a.yaml", "a.b");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("--config does nothing with --server");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server.port: 1                                        | No catalog is named prod. None is configured
            lakedoctor.catalogs.prod: {type: hive, url: x}        | no such setting as lakedoctor.catalogs.prod.url
            lakedoctor.catalogs.prod: {type: hive, timeout: soon} | lakedoctor.catalogs.prod.timeout cannot be used
            lakedoctor.catalogs.prod: {type: REST, uri: "http://127.0.0.1:1", token: "${UNSET_TOKEN}"} | variable that is not set
            lakedoctor.catalogs.prod: {token: [opensesame}        | lakedoctor.yaml, line 1, column
            """)
    void aFaultInTheFileIsNamedWithoutItsSecrets(String yaml, String message) throws IOException {
        Path config = Files.writeString(folder.resolve("lakedoctor.yaml"), yaml);

        Outcome outcome = run("analyze", "--catalog", "prod", "--config", config.toString(), "sales.orders");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(message).doesNotContain("opensesame");
    }
}

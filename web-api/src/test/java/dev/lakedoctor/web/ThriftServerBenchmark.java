package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The service's figures of docs/performance.md for a Thrift Server's log. That page has its command. */
class ThriftServerBenchmark {
    @Test
    void analysesTheLogInASmallHeap(@TempDir Path folder) throws Exception {
        Path log = Path.of(System.getProperty("log")).toRealPath();
        Map<String, String> database = TestServer.shared().newDatabase();
        Map<String, String> settings = new HashMap<>(database);
        settings.put("server.port", "0");
        settings.put("lakedoctor.data-dir", folder.resolve("data").toString());
        settings.put("lakedoctor.storage.roots", log.getParent().toString());
        try (ServerProcess server =
                        new ServerProcess(folder.resolve("server.log"), List.of(), List.of("-Xmx256m"), settings);
                SingleConnectionDataSource connection = TestServer.connect(database)) {
            Client client = server.client();
            Duration before = server.cpu();
            Client.Answer analysis = client.post("analyses?wait=true", Map.of("paths", List.of(log.toString())));
            assertThat(analysis.field("status")).as(analysis.field("error")).isEqualTo("done");
            long facts = new JdbcTemplate(connection)
                    .queryForObject("select octet_length(facts) from analysis_results", Long.class);
            System.out.printf(
                    "%d bytes of facts, in %d ms of CPU%n",
                    facts, server.cpu().minus(before).toMillis());
            assertThat(facts).isLessThan(10_000_000);
        }
    }
}

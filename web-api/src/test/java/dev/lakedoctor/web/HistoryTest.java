package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HistoryTest {
    private static final String APPLICATION = "local-1798697556708";

    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    private String analyse(Path lake, String application) throws IOException {
        Path log = Path.of(System.getProperty("lakedoctor.root"), "fixtures", "history", "linked.events.gz");
        try (InputStream events = new GZIPInputStream(Files.newInputStream(log))) {
            String moved = new String(events.readAllBytes(), UTF_8)
                    .replace("/srv/lake", lake.toString())
                    .replace(APPLICATION, application);
            return client.upload("analyses?wait=true", "events", moved.getBytes(UTF_8))
                    .id();
        }
    }

    private List<JsonNode> runs(Path table, String more) {
        return client.get("history?path=" + table + more)
                .json()
                .at("/commits/items")
                .valueStream()
                .map(entry -> entry.get("run"))
                .toList();
    }

    @Test
    void commitsAndTheirRunLeadToEachOtherUntilAnotherRunFitsAsWell() throws IOException {
        Path lake = server.root().resolve("linked");
        Path iceberg = Samples.history("linked-iceberg", lake.resolve("db/linked"));
        Path delta = Samples.history("linked-delta", lake.resolve("linked-delta"));
        Path hudi = Samples.history("linked-hudi", lake.resolve("linked-hudi"));
        assertThat(runs(delta, "")).hasSize(2).allMatch(JsonNode::isNull);

        String first = analyse(lake, APPLICATION);
        String again = analyse(lake, APPLICATION);

        assertThat(client.get("history/tables?analysis=" + first).each("path"))
                .extracting(path -> path.replace("file:", ""))
                .containsExactly(iceberg.toString(), delta.toString(), hudi.toString());
        Map.of(iceberg, "application-id", delta, "table-and-time", hudi, "instant-time")
                .forEach((table, basis) -> {
                    assertThat(runs(table, "")).hasSize(2).allSatisfy(run -> {
                        assertThat(run.path("analysisId").asString()).isEqualTo(again);
                        assertThat(run.path("basis").asString()).isEqualTo(basis);
                        assertThat(run.path("inferred").asBoolean()).isEqualTo(table.equals(delta));
                    });
                    assertThat(runs(table, "&analysis=" + first))
                            .extracting(run -> run.path("analysisId").asString())
                            .containsExactly(first, first);
                });

        String rival = analyse(lake, "local-1798697556999");

        assertThat(runs(delta, "")).hasSize(2).allMatch(JsonNode::isNull);
        assertThat(runs(delta, "&analysis=" + first)).isEmpty();
        assertThat(runs(iceberg, "&analysis=" + rival)).isEmpty();
        assertThat(runs(iceberg, "&analysis=" + first)).hasSize(2);
    }

    @Test
    void aHistoryIsPagedAndBadRequestsAreRefused(@TempDir Path outside) throws IOException {
        Path table = Samples.history("delta", server.root().resolve("paged-history"));

        JsonNode history = client.get("history?page=1&size=5&path=" + table).json();

        assertThat(history.at("/commits/total").asInt()).isEqualTo(13);
        assertThat(history.at("/commits/items").findValuesAsString("id")).containsExactly("7", "6", "5", "4", "3");
        assertThat(history.get("rowsOverTime").size()).isEqualTo(13);
        assertThat(history.toString()).doesNotContain("hunter2x");
        assertThat(client.get("history?path=" + outside).problem(403)).contains("LAKEDOCTOR_STORAGE_ROOTS");
        assertThat(client.get("history?path=" + table + "/day=d0").problem(400))
                .contains("not a Hudi, Iceberg or Delta table");
        assertThat(client.get("history?since=yesterday&path=" + table).problem(400))
                .contains("with a zone");
        client.get("history?analysis=" + UUID.randomUUID() + "&path=" + table).problem(404);
    }
}

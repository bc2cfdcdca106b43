package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.analyses.Analyses;
import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Scans of a table that has not changed since it was last read in full. */
class UnchangedTablesTest {
    private static final String UNCHANGED = "The table is unchanged, and its files were last verified at ";

    private final TestServer server = TestServer.shared();
    private final Client client = server.client();
    private final TableClient tables = new TableClient(client);
    private final Database database = server.bean(Database.class);

    @Test
    void theyShareTheirFactsAndFollowTheTablesSettings() throws IOException {
        String table = tables.register(unpack("unchanged"));
        JsonNode first = tables.scan(table);
        assertThat(summary(first)).doesNotContain(UNCHANGED);
        String verified = first.at("/report/asOf").asString();
        assertThat(summary(tables.scan(table))).endsWith(UNCHANGED + verified);
        assertThat(tables.openFindings(table)).contains("compaction/stuck");

        client.send("PATCH", "tables/" + table, Map.of("writerProperties", Map.of("hoodie.keep.max.commits", "4321")))
                .json();
        assertThat(tables.scan(table).at("/report/tables/0/settings").toString())
                .contains("4321");
        client.send(
                        "PATCH",
                        "tables/" + table,
                        Map.of(
                                "writerProperties",
                                Map.of(),
                                "thresholds",
                                Map.of("timeline.pending.planned-hours", 1e7, "timeline.pending.idle-hours", 1e7)))
                .json();
        JsonNode last = tables.scan(table);
        assertThat(summary(last)).endsWith(UNCHANGED + verified);
        assertThat(last.at("/report/tables/0/settings").toString()).doesNotContain("4321");
        assertThat(tables.openFindings(table)).doesNotContain("compaction/stuck");
        assertThat(sharedCopies(table)).isEqualTo(1);

        assertThat(client.delete("analyses/" + first.get("id").asString()).status())
                .isEqualTo(204);
        assertThat(server.bean(Analyses.class)
                        .facts(UUID.fromString(last.get("id").asString()))
                        .orElseThrow()
                        .tables())
                .singleElement()
                .matches(read -> String.valueOf(read.capture().readAt())
                        .equals(last.at("/report/asOf").asString()));
        assertThat(summary(client.post("tables/" + table + "/scans?full=true&wait=true", "")
                        .json()))
                .doesNotContain(UNCHANGED);

        database.update("delete from analyses where table_id = ?", UUID.fromString(table));
        Client.eventually(() -> sharedCopies(table), copies -> copies == 0);
    }

    @Test
    void aFullReadComesWhenItIsDueEvenWithoutASchedule() throws IOException {
        String table = tables.register(unpack("overdue"));
        tables.scan(table);
        String unchanged = tables.scan(table).get("id").asString();
        database.update(
                "update tables set full_read_at = full_read_at - interval '24 hours' where id = ?",
                UUID.fromString(table));
        assertThat(summary(client.await(
                        "tables/" + table,
                        found -> !found.get("lastScanId").asString().equals(unchanged))))
                .doesNotContain(UNCHANGED);
        assertThat(summary(tables.scan(table))).contains(UNCHANGED);
        assertThat(client.get("analyses?table=" + table).each("id")).hasSize(4);
        assertThat(client.delete("tables/" + table).status()).isEqualTo(204);
    }

    @Test
    void theScanAfterOneThatFailedIsAFullRead() throws IOException {
        Path folder = unpack("failed-once");
        String table = tables.register(folder);
        tables.scan(table);
        Path kept = Files.move(folder, folder.resolveSibling("kept"));
        Files.createFile(folder);
        assertThat(tables.scan(table).get("status").asString()).isEqualTo("failed");
        Files.delete(folder);
        Files.move(kept, folder);
        assertThat(summary(tables.scan(table))).doesNotContain(UNCHANGED);
        assertThat(summary(tables.scan(table))).contains(UNCHANGED);
    }

    private Path unpack(String name) throws IOException {
        return Samples.unpack("stuck-table", server.root().resolve(name)).resolve("trips");
    }

    private long sharedCopies(String table) {
        return database.count("select count(*) from unchanged_tables where table_id = ?", UUID.fromString(table));
    }

    private static String summary(JsonNode scan) {
        return scan.get("summary").asString();
    }
}

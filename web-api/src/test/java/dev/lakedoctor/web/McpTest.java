package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class McpTest {
    private static final Client REST = TestServer.shared().client();
    private static McpSyncClient agent;

    @BeforeAll
    static void connect() {
        agent = McpClient.sync(
                        HttpClientStreamableHttpTransport.builder(REST.url()).build())
                .requestTimeout(Duration.ofMinutes(2))
                .build();
        agent.initialize();
    }

    @AfterAll
    static void disconnect() {
        agent.close();
    }

    @Test
    void everyToolOnlyReads() {
        assertThat(agent.listTools().tools())
                .hasSize(9)
                .allMatch(tool -> tool.annotations().readOnlyHint());
    }

    @Test
    void textIsDiagnosedAndAnIdExplained() {
        String trace = "org.apache.hudi.exception.HoodieKeyException: recordKey value: \"null\" for field: \"order_id\""
                + " cannot be null or empty.";
        assertThat(ask("diagnose_text", Map.of("text", trace))).contains("FAILED", "key/null-record-key", "order_id");
        assertThat(ask("explain_finding", Map.of("id", "key/null-record-key"))).contains("What to do");
        assertThat(ask("explain_finding", Map.of("id", "driver OOM"))).contains("memory/driver-heap");
    }

    @Test
    void storedRunsAreListedReportedAndCompared() {
        String slow = REST.post("examples/slow-upsert/analyses?wait=true", "").id();
        String failed =
                REST.post("examples/failed-write/analyses?wait=true", "").id();
        assertThat(ask("list_analyses", Map.of("verdict", "degraded")))
                .contains(slow)
                .doesNotContain(failed);
        assertThat(ask("get_report", Map.of("id", slow))).contains("DEGRADED").doesNotContain("val writeOptions");
        assertThat(ask("get_report", Map.of("id", slow, "form", "scala"))).contains("val writeOptions");
        assertThat(REST.get("analyses/" + slow + "/report?format=text&form=hudi-streamer")
                        .body())
                .contains("--hoodie-conf");
        assertThat(REST.get("analyses/" + slow + "/report?form=cobol").problem(400))
                .contains("cobol", "spark-submit");
        assertThat(ask("compare_runs", Map.of("before", slow, "after", failed)))
                .contains(REST.get("analyses/" + slow + "/compare/" + failed)
                        .json()
                        .get("summary")
                        .asString()
                        .substring(0, 20));
    }

    @Test
    void noAnswerCallsARunHealthyWithoutProof() throws IOException {
        byte[] log = Files.readAllBytes(
                Path.of(System.getProperty("lakedoctor.root"), "fixtures/failures/commit-made.tar.gz"));
        String id = REST.upload("analyses?wait=true&name=unproved+for+agents", "log.tar.gz", log)
                .id();
        assertThat(ask("list_analyses", Map.of("search", "unproved for agents")))
                .contains("| no problem found, outcome unknown |");
        assertThat(ask("get_report", Map.of("id", id))).startsWith("OUTCOME UNKNOWN");
        assertThat(ask("get_report", Map.of("id", id, "page", 1))).startsWith("OUTCOME UNKNOWN");
        assertThat(ask("compare_runs", Map.of("before", id, "after", id))).doesNotContain("healthy");
        String proved = REST.post("analyses/" + id + "/evidence?wait=true", Map.of("exitStatus", 0))
                .id();
        assertThat(ask("get_report", Map.of("id", proved))).startsWith("HEALTHY");
    }

    @Test
    void aTablesHistoryIsListedWithinTheRoots() throws IOException {
        Path table = Samples.history("delta", TestServer.shared().root().resolve("history for agents"));
        assertThat(ask("table_history", Map.of("path", table.toString(), "partition", "day=d2")))
                .contains("9 commits", "removed 1 partition: day=d2")
                .doesNotContain("RESTORE");
        assertThat(call("table_history", Map.of("path", table + "/../../.."), true))
                .contains("lies outside the places");
    }

    @Test
    void aNamedTablesKeysAreVerifiedOnRequest() throws IOException {
        Path table = Samples.keys("delta-vectors", TestServer.shared().root().resolve("keys_for_agents/orders"));
        TestServer.shared().glue().put("agents.doubled", table, Map.of("table_type", "delta"));

        assertThat(ask("diagnose_table", Map.of("catalog", "prod", "table", "agents.doubled", "keyColumns", "id,day")))
                .contains("19 keys are stored more than once");
        assertThat(ask("diagnose_table", Map.of("catalog", "prod", "table", "agents.doubled", "verifyKeys", true)))
                .contains("the names of the key columns");
    }

    @Test
    void aTableIsDiagnosedByName() throws IOException {
        Path folder = Samples.dataFiles(TestServer.shared().root().resolve("named_for_agents"), 1);
        TestServer.shared().glue().put("agents.orders", folder.resolve("gone"), Map.of("table_type", "delta"));

        assertThat(ask("diagnose_table", Map.of("catalog", "prod", "table", "agents.orders")))
                .contains("FAILED", "catalog/location-missing");
        assertThat(call("diagnose_table", Map.of("catalog", "other", "table", "agents.orders"), true))
                .contains("The configuration names prod");
    }

    @Test
    void textComesWithAnExitStatus() {
        assertThat(ask("diagnose_text", Map.of("text", "Killed", "exitStatus", 137)))
                .startsWith("FAILED")
                .contains("137");
        assertThat(call("diagnose_text", Map.of("text", "Killed", "exitStatus", 4294967296L), true))
                .contains("from 0 to 255");
        assertThat(call("diagnose_text", Map.of("text", "Killed", "asOf", "today"), true))
                .contains("with a zone");
    }

    @Test
    void tablesAndTheirFindingsAreListed() throws IOException {
        Path table = Files.createDirectories(TestServer.shared().root().resolve("for_agents/.hoodie/timeline"));
        Files.createFile(table.resolveSibling("hoodie.properties"));
        String id = REST.post(
                        "tables", Map.of("path", table.getParent().getParent().toString()))
                .id();
        String scan = REST.post("tables/" + id + "/scans?wait=true", "").id();
        assertThat(ask("list_tables", Map.of("search", "for_agents"))).contains(id, "failed");
        assertThat(ask("list_findings", Map.of("table", id))).contains("config/missing-table-properties");
        assertThat(ask("get_report", Map.of("id", scan))).contains("hoodie.properties");
        REST.delete("tables/" + id);
    }

    @Test
    void aMistakeIsAToolErrorThatSaysWhatIsWrong() {
        assertThat(call("get_report", Map.of("id", UUID.randomUUID().toString()), true))
                .contains("no analysis");
        assertThat(call("explain_finding", Map.of("id", "run/skw"), true)).contains("run/skew");
        assertThat(call("diagnose_text", Map.of("text", "hello"), true)).contains("lakedoctor reads");
        assertThat(call("diagnose_text", Map.of(), true)).contains("text");
    }

    @Test
    void aMalformedMessageIsRefusedAndNoStreamIsOffered() {
        for (String body :
                List.of("", "null", "[]", "{}", "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\"}")) {
            assertThat(REST.post("/mcp", body).problem(400)).doesNotContain("java");
        }
        REST.with("Accept", "text/event-stream").get("/mcp").problem(405);
    }

    private static String ask(String tool, Map<String, Object> arguments) {
        return call(tool, arguments, false);
    }

    private static String call(String tool, Map<String, Object> arguments, boolean error) {
        CallToolResult result = agent.callTool(
                CallToolRequest.builder(tool).arguments(arguments).build());
        String text = ((TextContent) result.content().get(0)).text();
        assertThat(result.isError()).as(text).isEqualTo(error);
        assertThat(text).hasSizeLessThanOrEqualTo(12_000);
        return text;
    }
}

package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a report says of the evidence that it was given. */
class ReportWordingTest {
    private final Client client = TestServer.shared().client();

    @Test
    void anUploadedMetadataFolderHasANameAndLacksNoTableOfAnotherFormat(@TempDir Path folder) throws IOException {
        Path table = Samples.unpack("stuck-table", folder).resolve("trips");
        List<Object> parts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(table.resolve(".hoodie"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                parts.addAll(List.of(table.relativize(file).toString(), Files.readAllBytes(file)));
            }
        }
        JsonNode analysis = client.upload("analyses?wait=true", parts.toArray()).json();

        assertThat(analysis.get("name").asString()).isEqualTo("trips");
        assertThat(analysis.at("/report/inputs/0/name").asString()).isEqualTo("the upload");
        assertThat(analysis.findValuesAsString("source")).doesNotContain("");
        assertThat(analysis.findValuesAsString("needs"))
                .isNotEmpty()
                .noneMatch(needs -> needs.matches(".*(Iceberg|Delta|metadata folder).*"));
    }

    @Test
    void aTraceIsNotExplainedByAnEventLogInWhichItsStageDidNotFail(@TempDir Path folder) throws IOException {
        String trace = Files.readString(Samples.unpack("failed-write", folder).resolve("trace.txt"));

        JsonNode other = report(trace, "slow-upsert");
        JsonNode failure = other.get("findings")
                .valueStream()
                .filter(finding -> finding.get("id").asString().startsWith("key/"))
                .findFirst()
                .orElseThrow();
        assertThat(failure.get("title").asString()).startsWith("In another application");
        assertThat(failure.get("explanation").asString())
                .endsWith("the error's text alone.")
                .doesNotContain("sessions");
        assertThat(other.at("/runs/0/outcome").asString()).isEqualTo("unknown");
        assertThat(other.findValuesAsString("needs")).noneMatch(needs -> needs.contains("Iceberg"));

        assertThat(report(trace, "failed-write").at("/findings/0/explanation").asString())
                .endsWith("the event log.");
    }

    @Test
    void sparksOwnMarkupIsTakenOutOfDescriptions() throws IOException {
        String log = Samples.eventLog("failed-write")
                .replace(
                        "\"spark.job.description\":\"",
                        "\"spark.job.description\":\"2 paths:<br/>file:/a <a href=\\\"/x\\\">[batch 1]</a> <b>");
        assertThat(client.upload("analyses?wait=true", "events", log).body())
                .contains("2 paths: file:/a [batch 1] <b>")
                .doesNotContain("<br/>");
    }

    private JsonNode report(String trace, String example) throws IOException {
        return client.upload("analyses?wait=true", "trace.txt", trace, "events", Samples.eventLog(example))
                .json()
                .get("report");
    }
}

package dev.lakedoctor.web.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.Server;
import dev.lakedoctor.web.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class JobNamingTest {
    private int runs;

    @Test
    void storedRunsFollowTheRulesThatAServiceStartsWith(@TempDir Path folder) {
        Map<String, String> settings = new HashMap<>(TestServer.shared().newDatabase());
        String byProperty;
        String byPattern;
        try (Server server = TestServer.another(folder, settings);
                SingleConnectionDataSource connection = TestServer.connect(settings)) {
            Client client = new Client(server.url());
            upload(client, "main.py", "spark.team.job", "invoices");
            byProperty = upload(client, "main.py", "spark.team.job", "refunds");
            upload(client, "load-happy-otter");
            byPattern = upload(client, "load-brave-heron");
            String cluster = "spark.databricks.clusterUsageTags.clusterName";
            upload(client, "Databricks Shell", cluster, "job-4711-run-1");
            upload(client, "Databricks Shell", cluster, "job-4711-run-2");
            upload(client, "Databricks Shell", cluster, "job-4712-run-3");
            // The first releases left every long number out of a job's name.
            upload(client, "export_2026-03-01");
            upload(client, "export_2026-03-02");
            new JdbcTemplate(connection).execute("""
                    update job_runs set name = replace(name, '2026-03-0', '10023') where short_name = 'export'""");
            assertThat(jobs(client))
                    .containsExactlyInAnyOrder(
                            "main.py 2",
                            "load-happy-otter 1",
                            "load-brave-heron 1",
                            "job-4711-run 2",
                            "job-4712-run 1",
                            "export 2");
        }

        settings.put("lakedoctor.jobs.name-properties", "spark.absent,spark.team.job");
        settings.put("lakedoctor.jobs.name-patterns[0].pattern", "(load)-[a-z]+-[a-z]+");
        settings.put("lakedoctor.jobs.name-patterns[0].name", "nightly $1");
        try (Server server = TestServer.another(folder, settings)) {
            Client client = new Client(server.url());
            assertThat(upload(client, "other.py", "spark.team.job", "refunds_2026-03-01"))
                    .isEqualTo(byProperty);
            assertThat(upload(client, "load-calm-ibis")).isEqualTo(byPattern);
            assertThat(jobs(client))
                    .containsExactlyInAnyOrder(
                            "invoices 1",
                            "refunds 2",
                            "nightly load 3",
                            "job-4711-run 2",
                            "job-4712-run 1",
                            "export_100231 1",
                            "export_100232 1");
        }
    }

    @Test
    void aNameThatNeedsAMissingGroupIsRefused() {
        assertThatThrownBy(() -> new NamePattern(Pattern.compile("load-.*"), "$1"))
                .hasMessageContaining("parentheses");
    }

    /** Gives the run's job. */
    private String upload(Client client, String name, String... property) {
        Instant start = Instant.parse("2026-03-02T10:00:00Z").plusSeconds(60L * runs);
        String log =
                new NightlyRun(NightlyRun.Fault.NONE, name, "app-" + runs++, start, Duration.ofSeconds(20)).eventLog();
        String settings = "\"Spark Properties\":{";
        return client.upload(
                        "analyses?wait=true",
                        "events",
                        property.length == 0
                                ? log
                                : log.replace(settings, settings + "\"" + property[0] + "\":\"" + property[1] + "\","))
                .field("jobId");
    }

    private static List<String> jobs(Client client) {
        return client.get("jobs")
                .json()
                .get("items")
                .valueStream()
                .map(job -> job.get("name").asString() + " " + job.get("runs").asInt())
                .toList();
    }
}

package dev.lakedoctor.web.jobs;

import static dev.lakedoctor.web.jobs.NightlyRun.Fault.IN_SECOND_WRITE;
import static dev.lakedoctor.web.jobs.NightlyRun.Fault.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.findings.FindingTracker;
import dev.lakedoctor.web.findings.Subject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Merges and splits, as the API makes them, and the runs that come after them. */
class JobGroupingTest extends RunArrivals {
    private final Client client = server.client();

    @Test
    void jobsThatDifferInALongNumberStayApart() {
        assertThat(arrive(NONE, "_100234_2026-03-01", 0))
                .isEqualTo(arrive(NONE, "_100234_2026-03-02", 1))
                .isNotEqualTo(arrive(NONE, "_100987_2026-03-02", 2));
    }

    @Test
    void aMergeKeepsSilencesAndHistoryAndSendsNoAlert() {
        String kept = arrive(IN_SECOND_WRITE, "-old", 0);
        String gone = arrive(IN_SECOND_WRITE, "-new", 1);
        client.send(
                        "PUT",
                        "tracked-findings/" + failure(gone).get("id").asString() + "/silence",
                        Map.of("kind", "acknowledged", "reason", "Being fixed"))
                .json();

        assertThat(merge(kept, gone).get("runs").asInt()).isEqualTo(2);

        assertThat(failure(kept).at("/silence/reason").asString()).isEqualTo("Being fixed");
        assertThat(client.get("tracked-findings/" + failure(kept).get("id").asString() + "/events")
                        .each("kind"))
                .containsExactly("acknowledged", "opened", "opened");
        assertThat(client.get("jobs/" + gone).id()).as("the old link").isEqualTo(kept);
        assertThat(client.get("analyses?job=" + kept).each("id")).hasSize(2);
        assertThat(arrive(IN_SECOND_WRITE, "-new", 2)).isEqualTo(kept);
        assertThat(changes(kept))
                .extracting(ChainChanged::event)
                .containsOnly(ChainChanged.Change.OPENED)
                .hasSize(2);

        arrive(NONE, "-new", 3);
        Map<ChainChanged.Change, Set<UUID>> chains = changes(kept).stream()
                .collect(Collectors.groupingBy(
                        ChainChanged::event, Collectors.mapping(ChainChanged::chainId, Collectors.toSet())));
        assertThat(chains.get(ChainChanged.Change.RESOLVED))
                .as("a receiver can close both of its incidents")
                .isEqualTo(chains.get(ChainChanged.Change.OPENED));
    }

    @Test
    void aRunThatIsSlowOnlyBesideItsNewNeighboursOpensNoFinding() {
        String kept = "";
        for (int number = 0; number < 3; number++) {
            kept = arrive(NONE, "-old", number);
        }
        NightlyRun slow = run(NONE, 5, 90);
        Analysis analysis = exited(new NightlyRun(NONE, name + "-new", slow.id(), slow.start(), slow.duration()), 0);

        assertThat(merge(kept, record(analysis)).get("slower").asBoolean()).isTrue();

        assertThat(changes(kept)).isEmpty();
        assertThat(client.get("jobs/" + kept + "/usual-run?analysis=" + analysis.id())
                        .json()
                        .get("durationMs")
                        .asInt())
                .isEqualTo(20_000);
    }

    @Test
    void aSplitTakesItsFindingsAlongAndHoldsForLaterRuns() {
        String source = arrive(NONE, "-7f3a9c2b", 0);
        assertThat(arrive(IN_SECOND_WRITE, "-9e1b44aa", 1)).isEqualTo(source);
        ChainChanged opened = changes(source).get(0);

        String part = split(source, "9e1b44aa");

        assertThat(client.get("jobs/" + part).field("name")).isEqualTo(name + " (9e1b44aa)");
        assertThat(client.get("jobs/" + part).field("verdict")).isEqualTo("failed");
        assertThat(client.get("jobs/" + source).field("outcome")).isEqualTo("succeeded");
        assertThat(client.get("analyses?job=" + part).each("id"))
                .containsExactly(opened.analysisId().toString());
        assertThat(arrive(NONE, "-7f3a9c2b", 2)).isEqualTo(source);
        assertThat(failure(part).get("state").asString()).isEqualTo("open");
        assertThat(changes(source)).hasSize(1);
        assertThat(changes(part)).isEmpty();
        assertThat(arrive(NONE, "-9e1b44aa", 3)).isEqualTo(part);
        assertThat(changes(part)).extracting(ChainChanged::chainId).containsExactly(opened.chainId());
    }

    @Test
    void aSplitUndoesAMergeAndBothPartsKeepAMute() {
        String kept = arrive(IN_SECOND_WRITE, "-old", 0);
        merge(kept, arrive(IN_SECOND_WRITE, "-new", 1));
        client.send(
                        "PUT",
                        "tracked-findings/" + failure(kept).get("id").asString() + "/silence",
                        Map.of("kind", "muted", "reason", "Known", "until", "2999-01-01T00:00:00Z"))
                .json();

        String part = split(kept, "-new");

        assertThat(client.get("jobs/" + part).field("name")).isEqualTo(name + "-new");
        assertThat(List.of(failure(kept), failure(part)))
                .allMatch(finding -> finding.at("/silence/kind").asString().equals("muted"));
        assertThat(arrive(IN_SECOND_WRITE, "-new", 2)).isEqualTo(part);
        assertThat(changes(kept)).hasSize(2);
        assertThat(changes(part)).isEmpty();
    }

    @Test
    void aMissedRunIsResolvedOnlyByMergingWithALaterRun() {
        String earlier = arrive(NONE, "-first", 0);
        Analysis last = exited(run(NONE, 1, 20), 0);
        Subject missed = new Subject(Subject.Kind.JOB, UUID.fromString(record(last)), name);
        transaction.executeWithoutResult(status -> {
            database.update("update jobs set missed_after = last_run_at where id = ?", missed.id());
            server.bean(FindingTracker.class)
                    .announce(
                            missed,
                            Map.of(
                                    RunFinding.warning(RunFinding.MISSED, "It is late")
                                            .observation(null),
                                    last.id()));
        });

        merge(earlier, missed.id().toString());
        assertThat(changes(earlier)).extracting(ChainChanged::event).containsExactly(ChainChanged.Change.OPENED);

        merge(earlier, arrive(NONE, "-renamed", 2));
        assertThat(changes(earlier)).extracting(ChainChanged::event).endsWith(ChainChanged.Change.RESOLVED);
    }

    @Test
    void whatCannotBeDoneIsRefused() {
        String job = arrive(NONE, "-only", 0);
        String route = "jobs/" + job;
        assertThat(client.post(route + "/merges", Map.of("jobs", List.of(job))).problem(400))
                .contains("other jobs");
        client.post(route + "/merges", Map.of()).problem(400);
        client.post(route + "/merges", Map.of("jobs", List.of(UUID.randomUUID())))
                .problem(404);
        client.post(route + "/splits", Map.of()).problem(400);
        assertThat(client.post(route + "/splits", Map.of("containing", "only")).problem(409))
                .startsWith("Every run");
        assertThat(client.post(route + "/splits", Map.of("containing", "%")).problem(409))
                .startsWith("No run");
    }

    /** Records a run that ended with an exit status, and gives its job. */
    private String arrive(NightlyRun.Fault fault, String suffix, int number) {
        NightlyRun run = run(fault, number, 20);
        return record(exited(
                new NightlyRun(fault, name + suffix, run.id(), run.start(), run.duration()), fault == NONE ? 0 : 1));
    }

    private String record(Analysis analysis) {
        transaction.executeWithoutResult(status -> onAnalysisFinished(analysis));
        return client.get("analyses/" + analysis.id()).field("jobId");
    }

    private JsonNode merge(String into, String other) {
        return client.post("jobs/" + into + "/merges", Map.of("jobs", List.of(other)))
                .json();
    }

    private String split(String job, String text) {
        return client.post("jobs/" + job + "/splits", Map.of("containing", text))
                .id();
    }

    private JsonNode failure(String job) {
        JsonNode found = client.get("tracked-findings?severity=critical&job=" + job)
                .json()
                .get("items");
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    private List<ChainChanged> changes(String job) {
        return database.list(
                "select message from alerts where subject_id = ? and destination = 'hook' order by number",
                row -> row.json("message", ChainChanged.class),
                UUID.fromString(job));
    }
}

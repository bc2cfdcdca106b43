package dev.lakedoctor.web.alerts;

import static dev.lakedoctor.core.report.Severity.CRITICAL;
import static dev.lakedoctor.core.report.Severity.WARNING;
import static dev.lakedoctor.web.findings.ChainChanged.Change.OPENED;
import static dev.lakedoctor.web.findings.ChainChanged.Change.RESOLVED;
import static dev.lakedoctor.web.findings.ChainChanged.Change.WORSENED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.findings.Subject;
import dev.lakedoctor.web.findings.TrackedFinding;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class AlertSettingsTest {
    private final AlertSettings settings = bind(
            "name=pager min-severity=critical owners=pay* except-ids=layout/*",
            "name=storage ids=layout/*,cleaning/*",
            "name=orphans unowned=true",
            "name=rest fallback=true");

    @Test
    void aChainIsRoutedByOwnerSeverityAndAnyOfItsIds() {
        assertThat(route(OPENED, CRITICAL, "payments", Set.of(), "job/user-code"))
                .containsExactly("pager");
        assertThat(route(OPENED, CRITICAL, "payments", Set.of(), "layout/small-files"))
                .containsExactly("storage");
        assertThat(route(OPENED, CRITICAL, "payments", Set.of(), "savepoint/stale", "cleaning/behind"))
                .containsExactly("pager", "storage");
        assertThat(route(OPENED, CRITICAL, null, Set.of(), "job/user-code")).containsExactly("orphans");
    }

    @Test
    void aFallbackTakesWhatNoOtherDoes() {
        assertThat(route(OPENED, WARNING, "payments", Set.of(), "run/skew")).containsExactly("rest");
        assertThat(route(OPENED, CRITICAL, "growth", Set.of(), "run/skew")).containsExactly("rest");
        assertThat(route(WORSENED, CRITICAL, "growth", Set.of("storage"), "run/skew"))
                .containsExactly("storage");
    }

    @Test
    void whoeverWasToldOfAChainHearsOfItToItsEnd() {
        assertThat(route(WORSENED, CRITICAL, "payments", Set.of("rest"), "run/skew"))
                .containsExactly("pager", "rest");
        assertThat(route(RESOLVED, CRITICAL, "payments", Set.of("storage", "removed"), "run/skew"))
                .containsExactly("storage");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format=email url= to=a@example.com | needs a mail server
            format=email url=                  | needs addresses
            format=email url= to=nobody        | needs an address such as
            to=a@example.com                   | needs format: email
            """)
    void anIncompleteDestinationIsRefused(String fields, String error) {
        assertThatThrownBy(() -> bind(fields)).rootCause().hasMessageContaining(error);
    }

    @Test
    void digestsAreDueAtTheLocalHour() {
        DigestSchedule schedule = new DigestSchedule(DayOfWeek.MONDAY, 8, ZoneId.of("Europe/Berlin"));
        assertThat(schedule.lastDue(Instant.parse("2026-03-30T05:59:00Z"))).isEqualTo("2026-03-23T07:00:00Z");
        assertThat(schedule.lastDue(Instant.parse("2026-03-30T06:00:00Z"))).isEqualTo("2026-03-30T06:00:00Z");
    }

    private List<String> route(
            ChainChanged.Change event, Severity severity, String owner, Set<String> told, String... ids) {
        UUID id = UUID.randomUUID();
        Instant now = Instant.now();
        List<TrackedFinding> findings = Stream.of(ids)
                .map(each -> new TrackedFinding(
                        id,
                        each,
                        each,
                        each,
                        severity,
                        null,
                        null,
                        id,
                        "job",
                        id,
                        TrackedFinding.State.OPEN,
                        now,
                        now,
                        now,
                        null,
                        0,
                        null,
                        null))
                .toList();
        ChainChanged change = new ChainChanged(
                event, id, now, new Subject(Subject.Kind.JOB, id, "job"), severity, "", id, findings, null);
        return settings.route(change, owner, told).stream()
                .map(Destination::name)
                .toList();
    }

    private static AlertSettings bind(String... destinations) {
        Map<String, String> properties = new HashMap<>();
        for (int at = 0; at < destinations.length; at++) {
            for (String field : ("format=slack url=http://127.0.0.1/never-called " + destinations[at]).split(" ", -1)) {
                String[] parts = field.split("=", 2);
                properties.put("alerts.destinations[" + at + "]." + parts[0], parts[1]);
            }
        }
        return new Binder(new MapConfigurationPropertySource(properties)).bindOrCreate("alerts", AlertSettings.class);
    }
}

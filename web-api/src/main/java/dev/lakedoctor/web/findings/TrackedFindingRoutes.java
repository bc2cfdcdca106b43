package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import dev.lakedoctor.web.database.Row;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Instant;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tracked-findings")
class TrackedFindingRoutes {
    private final TrackedFindings findings;
    private final Database database;

    TrackedFindingRoutes(TrackedFindings findings, Database database) {
        this.findings = findings;
        this.database = database;
    }

    @Operation(summary = "List the findings of watched tables and jobs. Open findings come first, sorted by severity")
    @GetMapping
    Page<TrackedFinding> listTrackedFindings(
            @ParameterObject TrackedFindingQuery query,
            @ParameterObject Sorting sorting,
            @ParameterObject Paging paging) {
        return findings.list(query, sorting, paging);
    }

    @Operation(summary = "Get a tracked finding")
    @GetMapping("/{id}")
    TrackedFinding getTrackedFinding(@PathVariable UUID id) {
        return findings.get(id);
    }

    @Operation(summary = "List the changes in a finding's history, newest first")
    @GetMapping("/{id}/events")
    Page<FindingEvent> listFindingEvents(@PathVariable UUID id, @ParameterObject Paging paging) {
        return database.page(
                "finding_events",
                new Filter().where("tracked_id = ?", findings.get(id).id()),
                "at desc, number desc",
                paging,
                Row.as(FindingEvent.class));
    }

    @Operation(summary = "Acknowledge or mute a finding")
    @Transactional
    @PutMapping("/{id}/silence")
    TrackedFinding silenceFinding(@PathVariable UUID id, @RequestBody Silence silence) {
        Instant until = silence.until();
        if (until != null && until.isBefore(Instant.now())) {
            throw new BadInputException("The end (field until) must lie in the future, and " + until + " does not.");
        }
        TrackedFinding finding = findings.get(id);
        boolean muted = silence.kind() == Silence.Kind.MUTED;
        if (!muted && finding.state() == TrackedFinding.State.RESOLVED) {
            throw Problem.CONFLICT.because("This finding is resolved, so there is nothing to acknowledge.");
        }
        String reason = Secrets.mask(silence.reason());
        database.update(
                "update tracked_findings set silence = ?, silence_reason = ?, silence_until = ? where id = ?",
                silence.kind(),
                reason,
                until,
                id);
        findings.note(id, muted ? FindingEvent.Kind.MUTED : FindingEvent.Kind.ACKNOWLEDGED, finding.severity(), reason);
        return findings.get(id);
    }

    @Operation(summary = "End an acknowledgement or a mute")
    @Transactional
    @DeleteMapping("/{id}/silence")
    TrackedFinding unsilenceFinding(@PathVariable UUID id) {
        TrackedFinding finding = findings.get(id);
        if (finding.silence() != null) {
            database.update("update tracked_findings set silence = null where id = ?", id);
            findings.note(id, FindingEvent.Kind.UNSILENCED, finding.severity(), null);
        }
        return findings.get(id);
    }
}

package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.ChainChanged.Change;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/**
 * Decides which changes alert. A chain opens when a cause and its consequences first reach warning, worsens when they
 * reach a higher severity, and resolves when none of them is at warning any more. A finding stays in the chain that it
 * was announced with, so a consequence that outlives its cause sends no new alert.
 */
@Component
final class ChainChanges {
    private final Database database;
    private final ApplicationEventPublisher events;

    ChainChanges(Database database, ApplicationEventPublisher events) {
        this.database = database;
        this.events = events;
    }

    void announceChanges(Subject subject, UUID analysis, List<FindingObservation> observations) {
        List<Chain> known = database.list(
                "select * from open_chains where subject_id = ? and merged_into is null order by id",
                Row.as(Chain.class),
                subject.id());
        for (List<Member> group : byRootCause(members(subject, observations))) {
            raise(subject, group, known);
        }
        List<Member> members = known.isEmpty() ? List.of() : members(subject, observations);
        for (Chain chain : known) {
            if (members.stream().noneMatch(member -> chain.id().equals(member.chain()) && member.isAtLeastWarning())) {
                resolve(subject, analysis, chain);
            }
        }
    }

    private void raise(Subject subject, List<Member> group, List<Chain> known) {
        TrackedFinding root = group.get(0).finding();
        Optional<TrackedFinding> mostSevere = group.stream()
                .filter(member -> member.isAtLeastWarning() && member.finding().silence() == null)
                .map(Member::finding)
                .min(Comparator.comparing(TrackedFinding::severity))
                .filter(finding -> root.silence() == null || root.silence().kind() != Silence.Kind.MUTED);
        Chain chain = known.stream()
                .filter(open -> group.stream().anyMatch(member -> open.id().equals(member.chain())))
                .min(Comparator.comparing(Chain::severity))
                .orElse(null);
        if (mostSevere.isPresent()
                && (chain == null || !chain.severity().reaches(mostSevere.get().severity()))) {
            Change change = chain == null ? Change.OPENED : Change.WORSENED;
            chain = new Chain(
                    chain == null ? UUID.randomUUID() : chain.id(),
                    mostSevere.get().severity(),
                    root.title());
            database.update("""
                    insert into open_chains (id, table_id, job_id, severity, title) values (?, ?, ?, ?, ?)
                    on conflict (id) do update set severity = excluded.severity, title = excluded.title""", chain.id(), root.tableId(), root.jobId(), chain.severity(), chain.title());
            publish(
                    change,
                    chain,
                    subject,
                    mostSevere.get().analysisId(),
                    group.stream().map(Member::finding).toList());
        }
        for (Member member : group) {
            if (chain != null && member.chain() == null) {
                database.update(
                        "update tracked_findings set chain_id = ? where id = ?",
                        chain.id(),
                        member.finding().id());
            }
        }
    }

    private void resolve(Subject subject, UUID analysis, Chain chain) {
        List<TrackedFinding> findings = new ArrayList<>(database.list(
                "update tracked_findings set chain_id = null where %s = ? and chain_id = ? returning *"
                        .formatted(subject.kind() == Subject.Kind.TABLE ? "table_id" : "job_id"),
                TrackedFinding::read,
                subject.id(),
                chain.id()));
        findings.sort(Comparator.comparing((TrackedFinding finding) -> finding.causedBy() != null)
                .thenComparing(TrackedFinding::key));
        database.list(
                        "delete from open_chains where subject_id = ? and ? in (id, merged_into) returning *",
                        Row.as(Chain.class),
                        subject.id(),
                        chain.id())
                .forEach(each -> publish(Change.RESOLVED, each, subject, analysis, findings));
    }

    private void publish(Change change, Chain chain, Subject subject, UUID analysis, List<TrackedFinding> findings) {
        events.publishEvent(new ChainChanged(
                change, chain.id(), Instant.now(), subject, chain.severity(), chain.title(), analysis, findings, null));
    }

    /** The open findings in the report's order, and before them those that this analysis could not check. */
    private List<Member> members(Subject subject, List<FindingObservation> observations) {
        List<String> order = observations.stream().map(FindingObservation::key).toList();
        return database
                .list(
                        "select * from tracked_findings where subject_id = ? and resolved_at is null order by key",
                        row -> new Member(TrackedFinding.read(row), row.idOrNull("chain_id")),
                        subject.id())
                .stream()
                .sorted(Comparator.comparingInt(
                        member -> order.indexOf(member.finding().key())))
                .toList();
    }

    /** Each group starts with its root. */
    private static Collection<List<Member>> byRootCause(List<Member> members) {
        Map<String, Member> byKey = new HashMap<>();
        members.forEach(member -> byKey.put(member.finding().key(), member));
        Map<String, List<Member>> groups = new LinkedHashMap<>();
        for (Member member : members) {
            Member root = member;
            // Links from different analyses could form a circle.
            for (int step = 0; step < members.size(); step++) {
                root = byKey.getOrDefault(root.finding().causedBy(), root);
            }
            List<Member> group = groups.computeIfAbsent(root.finding().key(), key -> new ArrayList<>());
            group.add(root.equals(member) ? 0 : group.size(), member);
        }
        return groups.values();
    }

    private record Chain(UUID id, Severity severity, String title) {}

    private record Member(TrackedFinding finding, @Nullable UUID chain) {
        boolean isAtLeastWarning() {
            return finding.severity().reaches(Severity.WARNING);
        }
    }
}

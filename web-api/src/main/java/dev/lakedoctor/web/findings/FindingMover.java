package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.database.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Has tracked findings follow runs to another job, with their histories, silences and announced chains. It sends no
 * alert. The caller's transaction must hold locks on both jobs.
 */
@Component
public final class FindingMover {
    private final Database database;

    FindingMover(Database database) {
        this.database = database;
    }

    /** Copies all the findings of a job that is about to be deleted. */
    public void merge(Subject from, Subject to) {
        database.update("update open_chains set job_id = ? where job_id = ?", to.id(), from.id());
        findingsOf(from)
                .forEach(held ->
                        copy(held.finding(), held.chain(), to, held.finding().state()));
        joinChains(to);
    }

    /**
     * Divides the findings of a job. One that both parts have had is kept by both.
     *
     * @param left the state of each finding, by key, in the runs that stay; likewise {@code moved}
     */
    public void split(
            Subject from, Map<String, TrackedFinding.State> left, Subject to, Map<String, TrackedFinding.State> moved) {
        List<Held> findings = findingsOf(from);
        Map<UUID, UUID> chains = new HashMap<>();
        for (Held held : findings) {
            TrackedFinding finding = held.finding();
            TrackedFinding.State there = moved.get(finding.key());
            if (there == null) {
                continue;
            }
            boolean open = there == TrackedFinding.State.OPEN;
            UUID chain = !open || held.chain() == null
                    ? null
                    : chains.computeIfAbsent(held.chain(), id -> follow(id, to, stays(id, findings, left)));
            copy(finding, chain, to, there);
            if (!left.containsKey(finding.key())) {
                database.update("delete from tracked_findings where id = ?", finding.id());
            } else if (open && left.get(finding.key()) == TrackedFinding.State.RESOLVED) {
                database.update(
                        "update tracked_findings set resolved_at = coalesce(resolved_at, now()), chain_id = null where id = ?",
                        finding.id());
            }
        }
        database.update(
                "update tracked_findings set chain_id = null where job_id = ? and chain_id in (select id from open_chains where job_id = ?)",
                from.id(),
                to.id());
        joinChains(to);
    }

    private static boolean stays(UUID chain, List<Held> findings, Map<String, TrackedFinding.State> left) {
        return findings.stream()
                .anyMatch(held -> chain.equals(held.chain())
                        && held.finding().severity().reaches(Severity.WARNING)
                        && left.get(held.finding().key()) == TrackedFinding.State.OPEN);
    }

    /** The chain as the other job has it: the same one, or a copy if it also stays open where it is. */
    private UUID follow(UUID chain, Subject to, boolean stays) {
        if (!stays) {
            database.update("update open_chains set job_id = ? where ? in (id, merged_into)", to.id(), chain);
            return chain;
        }
        UUID copy = UUID.randomUUID();
        database.update(
                "insert into open_chains (id, job_id, severity, title) select ?, ?, severity, title from open_chains where id = ?",
                copy,
                to.id(),
                chain);
        return copy;
    }

    /** Where the job has the finding already, the two become one, which is open if either is. */
    private void copy(TrackedFinding finding, @Nullable UUID chain, Subject to, TrackedFinding.State state) {
        UUID id = TrackedFindingIds.of(to.id(), finding.key());
        database.update("""
                insert into tracked_findings as old (id, job_id, subject, chain_id, resolved_at, key, finding_id,
                    check_name, title, severity, caused_by, analysis_id, first_seen, last_seen, opened_at, recurrences,
                    silence, silence_reason, silence_until)
                select ?, ?, ?, ?::uuid, case when ? then coalesce(resolved_at, now()) else resolved_at end, key,
                    finding_id, check_name, title, severity, caused_by, analysis_id, first_seen, last_seen, opened_at,
                    recurrences, silence, silence_reason, silence_until
                from tracked_findings where id = ?
                on conflict (id) do update set
                    first_seen = least(old.first_seen, excluded.first_seen),
                    last_seen = greatest(old.last_seen, excluded.last_seen),
                    recurrences = old.recurrences + excluded.recurrences,
                    chain_id = coalesce(old.chain_id, excluded.chain_id),
                    (title, severity, caused_by, analysis_id, opened_at, resolved_at) = (
                        select title, severity, caused_by, analysis_id, opened_at, resolved_at
                        from (select old.* union all select excluded.*) either
                        order by resolved_at desc nulls first,
                            array_position(array['critical', 'warning', 'info'], severity), opened_at
                        limit 1),
                    (silence, silence_reason, silence_until) = (
                        select silence, silence_reason, silence_until
                        from (select old.* union all select excluded.*) either
                        order by silence is null or coalesce(silence_until < now(), false), silence desc,
                            silence_until desc
                        limit 1)""", id, to.id(), to.name(), chain, state == TrackedFinding.State.RESOLVED, finding.id());
        database.update("""
                insert into finding_events (tracked_id, at, kind, severity, note)
                select ?, at, kind, severity, note from finding_events event where tracked_id = ? and not exists (
                    select from finding_events where tracked_id = ? and at = event.at and kind = event.kind)
                order by number""", id, finding.id(), id);
        if (chain != null) {
            database.update("""
                    update open_chains set merged_into = kept.chain_id from tracked_findings kept
                    where kept.id = ? and kept.chain_id <> ? and open_chains.id = ?""", id, chain, chain);
        }
    }

    /** A chain that shares a finding with another gives it its other findings too, and its severity if that is higher. */
    private void joinChains(Subject job) {
        for (UUID chain : database.ids(
                "select id from open_chains where job_id = ? and merged_into is not null order by id", job.id())) {
            database.update("""
                    update tracked_findings set chain_id = merged_into from open_chains
                    where open_chains.id = ? and chain_id = open_chains.id and tracked_findings.job_id = ?""", chain, job.id());
            database.update("""
                    update open_chains earlier set merged_into = nullif(joined.merged_into, earlier.id)
                    from open_chains joined
                    where joined.id = ? and joined.merged_into is not null and earlier.job_id = joined.job_id
                        and earlier.merged_into = joined.id""", chain);
        }
        database.update("""
                update open_chains kept set severity = ? where job_id = ?
                    and exists (select from open_chains where job_id = kept.job_id and merged_into = kept.id and severity = ?)""", Severity.CRITICAL, job.id(), Severity.CRITICAL);
    }

    private List<Held> findingsOf(Subject job) {
        return database.list(
                "select * from tracked_findings where job_id = ? order by key",
                row -> new Held(TrackedFinding.read(row), row.idOrNull("chain_id")),
                job.id());
    }

    private record Held(TrackedFinding finding, @Nullable UUID chain) {}
}

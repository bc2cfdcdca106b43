package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.report.Reference;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TimeTravel;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The commits that made a table what it is now, oldest first, without those that were rolled back or lie on a branch.
 *
 * @param now the time that their ages are judged by
 */
public record RecentHistory(Table table, List<Commit> commits, Instant now, TimeTravel travel) {
    public static RecentHistory of(Table table, Context context) {
        return context.derive(table, RecentHistory.class, unused -> {
            List<Commit> commits = table.layout().history().stream()
                    .filter(commit -> commit.lineage().standing() == Lineage.Standing.MAIN)
                    .toList();
            return new RecentHistory(
                    table,
                    commits,
                    context.clock(table)
                            .orElse(
                                    commits.isEmpty()
                                            ? Instant.EPOCH
                                            : commits.get(commits.size() - 1).time()),
                    TableFormats.of(table)
                            .dialect(table, context)
                            .timeTravel(context)
                            .orElseThrow());
        });
    }

    /** Those that change rows. A restore is left out, since it is always meant. */
    List<Commit> writes() {
        return commits.stream().filter(RecentHistory::isWrite).toList();
    }

    static boolean isWrite(Commit commit) {
        return switch (commit.kind()) {
            case APPEND, MERGE, DELETE, OVERWRITE, OVERWRITE_OR_MERGE -> true;
            case MAINTENANCE, METADATA, ROLLBACK -> false;
            case UNKNOWN -> !commit.maintenance();
        };
    }

    List<Commit> after(Commit commit) {
        return commits.subList(commits.indexOf(commit) + 1, commits.size());
    }

    /** Those after it, and those that descend from it although their writer's clock puts them earlier. */
    List<Commit> builtOn(Commit commit) {
        Map<String, Commit> next = new HashMap<>();
        commits.stream()
                .filter(each -> each.lineage().previous() != null)
                .forEach(each -> next.put(each.lineage().previous(), each));
        Set<Commit> later = new LinkedHashSet<>();
        for (Commit child = next.remove(commit.id()); child != null; child = next.remove(child.id())) {
            later.add(child);
        }
        later.addAll(after(commit));
        return List.copyOf(later);
    }

    /** Whether it was made at most so many days ago. */
    public boolean isWithin(Commit commit, double days) {
        return (double) Duration.between(commit.time(), now).toSeconds() <= days * 86_400;
    }

    /**
     * Whether its changes of the table's definition count: it is recent, and the table had rows. A restore changes the
     * definition on purpose, and the schema that a Hudi delete records is its batch's.
     */
    boolean mayReportChanges(Commit commit, double days) {
        return !commit.changes().isEmpty()
                && isWithin(commit, days)
                && commit.kind() != CommitKind.ROLLBACK
                && commit.kind() != CommitKind.DELETE
                && commit.lineage().previous() != null
                && !Objects.equals(commit.rows().before(), 0L);
    }

    /** Such as "12 (WRITE, at 2026-03-01T02:10:00Z, by load-orders)". */
    public static String describe(Commit commit) {
        Provenance source = commit.provenance();
        String application = source.applicationName() == null ? source.applicationId() : source.applicationName();
        return commit.id() + " (" + commit.operation() + ", at "
                + commit.time().truncatedTo(ChronoUnit.SECONDS) + (application == null ? "" : ", by " + application)
                + ")";
    }

    public Draft cite(Draft draft, Commit commit, String excerpt) {
        boolean listed = table.layout().commits().contains(commit);
        return draft.cite(
                table.source(),
                "commit " + commit.id(),
                commit.operation() + ": " + excerpt,
                listed ? Reference.toCommit(commit.id()) : null);
    }
}

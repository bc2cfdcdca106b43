package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** A table with rows whose key, index or partitioning changed. */
final class FindChangedDefinition extends HistoryRule {
    private static final Threshold DAYS = new Threshold(
            "history.definition-changed.days", 14, "days", "How long a changed key, index or partitioning is reported");

    FindChangedDefinition() {
        super("history/definition-changed", DAYS);
    }

    @Override
    Outcome judge(RecentHistory history, Context context) {
        List<Draft> drafts = new ArrayList<>();
        for (Part part : Part.values()) {
            List<Commit> changing = history.commits().stream()
                    .filter(commit ->
                            part.in(commit).isPresent() && history.mayReportChanges(commit, context.threshold(DAYS)))
                    .toList();
            if (changing.isEmpty()) {
                continue;
            }
            Commit first = changing.get(0);
            String before = part.in(first).orElseThrow().before();
            String after = history.commits().stream()
                    .flatMap(commit -> part.in(commit).stream())
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .after();
            // A first key changes nothing that relied on one.
            if (!Objects.equals(before, after) && !(part == Part.KEY && before == null)) {
                drafts.add(describe(history, first, part, new TableChange(part.kind, "", before, after), context));
            }
        }
        return drafts.isEmpty()
                ? Outcome.clear("its commits show no recent change of key, index or partitioning")
                : Outcome.of(drafts);
    }

    private Draft describe(RecentHistory history, Commit commit, Part part, TableChange change, Context context) {
        String noun = part.name().toLowerCase(Locale.ROOT);
        EarlierVersion before = new EarlierVersion(history, commit);
        Draft draft = draft(
                        history,
                        noun,
                        "The " + noun + " of " + history.table().name() + " changed from "
                                + Objects.requireNonNullElse(change.before(), "none") + " to "
                                + Objects.requireNonNullElse(change.after(), "none"),
                        "The change starts with commit " + RecentHistory.describe(commit)
                                + ". The table's metadata proves it, and any harm is only a suspicion. " + part.effect
                                + before.retention())
                .severity(Severity.INFO)
                .confidence(Confidence.POSSIBLE)
                .remedy(before.compare(
                        "Count the rows. More than the writes since can explain means that keys are stored twice.",
                        "count(*) AS row_count"));
        if (before.isReadable()) {
            draft.remedy(before.keep());
        }
        return history.cite(draft, commit, part.in(commit).orElseThrow().describe())
                .remedy(Remedy.explainOnly("If it was a mistake, give every writer the earlier " + noun
                        + " again, and then rewrite the rows that were written since."))
                .remedy(ifMeant(context.threshold(DAYS)));
    }

    private enum Part {
        KEY(
                TableChange.Kind.KEY,
                "A writer that upserts by the table's key now matches other rows than before, or none, so rows can be"
                        + " replaced wrongly or stored twice."),
        INDEX(
                TableChange.Kind.INDEX,
                "A bucket index looks for a key in one file group alone, so it cannot update rows that were written"
                        + " without it."),
        PARTITIONING(
                TableChange.Kind.PARTITIONING,
                "Unless the whole table was rewritten, older rows keep their old partitions. An overwrite of a partition,"
                        + " or an upsert that looks only in the row's own, then misses them and stores a second copy."
                        + " Queries can also fail, where the old partition paths are read as values of the new column.");

        private final TableChange.Kind kind;
        private final String effect;

        Part(TableChange.Kind kind, String effect) {
            this.kind = kind;
            this.effect = effect;
        }

        Optional<TableChange> in(Commit commit) {
            return commit.changes().stream()
                    .filter(change -> change.kind() == kind)
                    .findFirst();
        }
    }
}

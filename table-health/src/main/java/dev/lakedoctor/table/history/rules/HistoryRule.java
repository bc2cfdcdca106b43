package dev.lakedoctor.table.history.rules;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TableRule;
import java.util.List;
import java.util.Optional;

/** A rule about what a table's commits did. A finding ages out, since no later state of the table would clear it. */
abstract class HistoryRule extends TableRule {
    private static final Scope<Table> WITH_HISTORY = Scope.tables(Scope.TABLE.needs(), TableFormats::keepsMetadata);

    /** A rule reports only the newest few of its events. */
    static final int MOST_FINDINGS = 3;

    HistoryRule(String name, Threshold... thresholds) {
        super(name, WITH_HISTORY, List.of(thresholds));
    }

    @Override
    public final Outcome check(Table table, Context context) {
        Optional<String> unseen = table.layout().needs(LayoutPart.HISTORY);
        if (unseen.isPresent()) {
            return Outcome.notChecked(unseen.get());
        }
        RecentHistory history = RecentHistory.of(table, context);
        List<Commit> writes = history.writes();
        boolean unread = !writes.isEmpty() && writes.stream().allMatch(commit -> commit.kind() == CommitKind.UNKNOWN);
        return unread || table.loss() != null
                ? Outcome.notChecked("the contents of the table's commits")
                : judge(history, context);
    }

    abstract Outcome judge(RecentHistory history, Context context);

    /** A finding of its own for each event, so that muting one does not hide the next. */
    final Draft draft(RecentHistory history, String event, String title, String explanation) {
        String table = history.table().name();
        return new Draft(name(), table + "/" + event, title, explanation).tableName(table);
    }

    /** The last remedy of a finding that a deliberate act also raises. */
    static Remedy ifMeant(double days) {
        return Remedy.safe("If it was meant, do nothing. The finding ends " + Words.number(days)
                + (days == 1 ? " day" : " days") + " after the commit.");
    }
}

package dev.lakedoctor.table.design;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.report.DesignSummary;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableRule;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives the report the figures of a table's workload. It never fires. */
final class DescribeWorkload extends TableRule {
    DescribeWorkload() {
        super(DesignSummary.WORKLOAD_CHECK, DesignRule.SCOPE, List.of(Workload.WINDOW));
    }

    @Override
    public Outcome check(Table table, Context context) {
        Workload workload = Workload.of(table, context);
        List<Write> writes = workload.writes();
        Optional<String> unseen = table.layout().needs(LayoutPart.HISTORY);
        if (unseen.isPresent() || writes.size() < 2) {
            return Outcome.notChecked(unseen.orElse("the figures of 2 writes" + workload.sinceRedesign()));
        }
        List<String> styles = new ArrayList<>();
        for (Write.Style style : Write.Style.values()) {
            int count = workload.writes(style).size();
            if (count > 0) {
                styles.add(Words.number(count)
                        + switch (style) {
                            case ADDS -> " only added rows";
                            case REPLACES -> " replaced or dropped whole files";
                            case COPIES -> " rewrote stored files";
                            case DEFERS -> " wrote " + workload.dialect().changeFile() + "s";
                        });
            }
        }
        LocalDate last =
                LocalDate.ofInstant(writes.get(writes.size() - 1).commit().time(), ZoneOffset.UTC);
        return Outcome.clear(
                "Of the latest " + Words.count(writes.size(), "write") + workload.sinceRedesign() + ", up to " + last
                        + ", " + Words.list(styles, styles.size()) + ".",
                workload.figures().toArray(Measurement[]::new));
    }
}

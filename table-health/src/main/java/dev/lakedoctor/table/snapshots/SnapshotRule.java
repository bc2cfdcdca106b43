package dev.lakedoctor.table.snapshots;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.table.format.TableRule;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rule over one part of a table's {@link SnapshotFacts}, which is not checked where that part is absent. */
abstract class SnapshotRule<P> extends TableRule {
    private static final Scope<Table> WITH_SNAPSHOTS = Scope.tables(Scope.TABLE.needs(), table -> table.lake() != null);

    private final Function<SnapshotFacts, @Nullable P> part;

    SnapshotRule(String name, Function<SnapshotFacts, @Nullable P> part, List<Threshold> thresholds) {
        super(name, WITH_SNAPSHOTS, thresholds);
        this.part = part;
    }

    @Override
    public final Outcome check(Table table, Context context) {
        SnapshotFacts lake = Objects.requireNonNull(table.lake());
        P read = part.apply(lake);
        return read == null
                ? Outcome.notChecked(Objects.requireNonNullElse(lake.lacking(), "the table's metadata"))
                : judge(table, read, context);
    }

    abstract Outcome judge(Table table, P part, Context context);
}

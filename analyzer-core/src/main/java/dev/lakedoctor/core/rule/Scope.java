package dev.lakedoctor.core.rule;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The subjects that a rule judges, one at a time.
 *
 * @param needs what the rule's check says it lacked when there is no subject
 */
public record Scope<S>(String needs, Function<Facts, List<S>> subjects, Function<S, Optional<String>> name) {
    /** The application's last attempt. */
    public static final Scope<Run> RUN = new Scope<>(
            "a Spark event log",
            facts -> facts.lastRun().stream().toList(),
            run -> Optional.ofNullable(run.applicationId()));

    /** Each table. */
    public static final Scope<Table> TABLE =
            new Scope<>("the table, or its metadata folder", Facts::tables, table -> Optional.of(table.name()));

    /** All the evidence at once, for a rule that joins several kinds. It says for itself what it lacks. */
    public static final Scope<Facts> ALL = new Scope<>("evidence", List::of, facts -> Optional.empty());

    /** Each table that passes a test. */
    public static Scope<Table> tables(String needs, Predicate<Table> test) {
        return new Scope<>(needs, facts -> facts.tables().stream().filter(test).toList(), TABLE.name());
    }

    /** Whether the evidence has tables, and this scope takes only tables of another kind. Nothing is lacking then. */
    boolean isOfOtherTables(Facts facts) {
        return name.equals(TABLE.name()) && !facts.tables().isEmpty();
    }
}

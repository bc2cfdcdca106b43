package dev.lakedoctor.core.rule;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules run over one set of facts: their checks, their linked findings, and the evidence that they ask for. */
public final class RuleResults {
    private final Context context;
    private final List<Check> checks = new ArrayList<>();
    private final List<Draft> drafts = new ArrayList<>();
    private final List<String> lacking = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();

    public RuleResults(List<? extends Rule<?>> rules, Context context) {
        this.context = context;
        for (Rule<?> rule : rules) {
            run(rule);
        }
    }

    public List<Check> checks() {
        return List.copyOf(checks);
    }

    public List<Finding> findings() {
        return Linker.link(drafts);
    }

    /** Whether a finding is what failed the job or broke the table. */
    public boolean foundFatal() {
        return drafts.stream().anyMatch(Draft::isFatal);
    }

    /** The first possible fault that the evidence cannot settle, as a sentence. With one, nothing is healthy. */
    public Optional<String> doubt() {
        return doubts.stream().findFirst().map(Secrets::mask);
    }

    /** What the findings ask for, gravest first, and then what the checks lacked. */
    public List<String> nextEvidence() {
        Stream<String> wanted = drafts.stream()
                .sorted(Comparator.comparing(Draft::rankedSeverity))
                .flatMap(draft -> draft.requestedEvidence().stream());
        return Stream.concat(wanted, lacking.stream())
                .map(Secrets::mask)
                .distinct()
                .toList();
    }

    private <S> void run(Rule<S> rule) {
        List<S> subjects = rule.scope().subjects().apply(context.facts());
        if (subjects.isEmpty() && !rule.scope().isOfOtherTables(context.facts())) {
            checks.add(new Check(
                    rule.name(), null, Check.Result.NOT_CHECKED, rule.scope().needs(), null));
        }
        for (S subject : subjects) {
            String name = rule.scope().name().apply(subject).orElse(null);
            try {
                checks.add(record(rule.name(), name, check(rule, subject)));
            } catch (RuntimeException | StackOverflowError failure) {
                String detail = Secrets.mask(failure.toString());
                checks.add(new Check(rule.name(), name, Check.Result.ERRORED, null, detail));
            }
        }
    }

    private <S> Outcome check(Rule<S> rule, S subject) {
        Outcome outcome = rule.check(subject, context);
        return subject instanceof Table table && context.isUndatedCopy(table)
                ? context.derive(table, UndatedCopy.class, copy -> new UndatedCopy(copy, context))
                        .qualify(outcome, later -> rule.check(subject, later))
                : outcome;
    }

    private Check record(String rule, @Nullable String subject, Outcome outcome) {
        if (outcome instanceof Outcome.Fired fired) {
            // An id that the catalog lacks is this rule's error, and must not surface later and end the analysis.
            fired.findings().forEach(draft -> Catalog.category(draft.id()));
            fired.findings().forEach(draft -> draft.raisedBy(rule, context.facts()));
            drafts.addAll(fired.findings());
            return new Check(rule, subject, Check.Result.FIRED, null, null);
        }
        if (outcome instanceof Outcome.NotChecked unchecked) {
            if (unchecked.nextEvidence() != null) {
                lacking.add(unchecked.nextEvidence());
            }
            if (unchecked.doubt() != null) {
                doubts.add(unchecked.doubt());
            }
            return new Check(rule, subject, Check.Result.NOT_CHECKED, unchecked.needs(), null);
        }
        Outcome.Clear clear = (Outcome.Clear) outcome;
        return new Check(rule, subject, Check.Result.CLEAR, null, clear.detail(), clear.measurements());
    }
}

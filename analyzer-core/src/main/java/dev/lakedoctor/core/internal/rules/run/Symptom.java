package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.rule.AbstractRule;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A rule on why a run was slow. It finds each place where its symptom shows and what that cost; this class adds up the
 * places of each subject, and raises those that cost enough of the run, described by the worst of them.
 */
public abstract class Symptom extends AbstractRule<Run> {
    static final Threshold FLOOR = new Threshold(
            "run.stake.floor", 10_000, "ms", "The least wall time at stake for any finding on a slow run");
    static final Threshold SHARE =
            new Threshold("run.stake.share", 0.1, "share", "The share of the run at stake that makes it a warning");
    static final Threshold NOTABLE = new Threshold(
            "run.stake.notable", 120_000, "ms", "The time at stake that is worth an info finding, below that share");
    static final Threshold SHORT_RUN = new Threshold(
            "run.stake.short-run",
            240_000,
            "ms",
            "The length of run below which the rules' floors on time fall, to half at most");

    private static final int MOST_FINDINGS = 5;

    private final String id;

    protected Symptom(String id, Threshold... own) {
        this(id, id, own);
    }

    /** For one of several checks that raise the same finding, each of which needs a name of its own. */
    protected Symptom(String name, String id, Threshold... own) {
        super(
                name,
                Scope.RUN,
                Stream.concat(Stream.of(FLOOR, SHARE, NOTABLE, SHORT_RUN), Stream.of(own))
                        .toList());
        this.id = id;
    }

    /** Adds every place where the symptom shows, however little it cost. */
    protected abstract void find(RunView view, Occurrences occurrences);

    /** What it would take to rule the symptom out, where no occurrence shows it and this evidence cannot. */
    protected Optional<String> lacks(RunView view) {
        return Optional.empty();
    }

    /** Whether the cause is worth knowing of before it costs much. */
    protected boolean mattersAtAnyCost() {
        return false;
    }

    /** Whether the symptom is that cores stood idle, which shows only if all that ran at the time is known. */
    protected boolean judgesIdleCores() {
        return false;
    }

    @Override
    public final Outcome check(Run run, Context context) {
        RunView view = RunView.of(run, context);
        if (run.stages().isEmpty()) {
            return Outcome.notChecked("an event log in which a stage ran");
        }
        if (judgesIdleCores() && run.coverage().omitsConcurrentWork()) {
            return needsShorterPeriod();
        }
        Occurrences all = new Occurrences(view);
        find(view, all);
        List<SymptomFinding> cases = new ArrayList<>();
        for (List<Occurrence> occurrences : all.bySubject()) {
            SymptomFinding found = new SymptomFinding(id, view, occurrences);
            if (found.isWarning() || found.stakeMs() >= view.limit(NOTABLE) || mattersAtAnyCost()) {
                cases.add(found);
            }
        }
        if (cases.isEmpty()
                && run.coverage().omittedWork() != null
                && view.isLarge((double) OmittedStake.durationMs(run))) {
            return needsShorterPeriod();
        }
        if (cases.isEmpty()) {
            return lacks(view).map(Outcome::notChecked).orElseGet(Outcome::clear);
        }
        return Outcome.of(cases.stream()
                .sorted(Comparator.comparingLong(SymptomFinding::stakeMs).reversed())
                .limit(MOST_FINDINGS)
                .map(SymptomFinding::finding)
                .toList());
    }

    private static Outcome needsShorterPeriod() {
        return Outcome.notChecked(
                "a period short enough to keep all of its work in detail",
                "The run is too long to keep in full. Analyse only the period that you care about (--since and --until).");
    }
}

package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.phases.StagePhase;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Anchor;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The occurrences of one symptom on one subject, and the parts of their finding that every symptom has alike. */
public final class SymptomFinding {
    private static final int MOST_CITED = 3;

    private final String id;
    private final RunView view;
    private final List<Occurrence> occurrences;
    private final long stakeMs;
    /** The part of the stake that is estimated, for work that the facts leave out. */
    private final long estimatedMs;

    SymptomFinding(String id, RunView view, List<Occurrence> occurrences) {
        this.id = id;
        this.view = view;
        this.occurrences = new ArrayList<>(occurrences);
        this.occurrences.sort(Comparator.comparingLong(Occurrence::stakeMs).reversed());
        estimatedMs = OmittedStake.of(view.run(), occurrences);
        stakeMs = Math.min(
                view.judgedMs(),
                occurrences.stream().mapToLong(Occurrence::stakeMs).sum() + estimatedMs);
    }

    /** The work of a stage, which a finding explains if it says why there was so much of it. */
    static Anchor work(Stage stage) {
        return anchor("work", stage);
    }

    /** One symptom in one stage. Every finding explains those of its own occurrences. */
    public static Anchor anchor(String id, Stage stage) {
        return new Anchor("stage/" + id, stage.id() + "." + stage.attempt());
    }

    /** One symptom anywhere in a run, which every warning of it explains. */
    static Anchor anchor(String id, Run run) {
        return new Anchor("run/" + id, run.source());
    }

    public RunView view() {
        return view;
    }

    long stakeMs() {
        return stakeMs;
    }

    boolean isWarning() {
        return view.isLarge((double) stakeMs);
    }

    /** Starts the finding, with what the worst occurrence shows. The other occurrences and the cost are added to it. */
    public Draft draft(String title, String explanation) {
        Occurrence worst = occurrences.get(0);
        String cost = " About " + Words.duration(stakeMs) + " is at stake, " + Words.percent(share()) + " of "
                + view.judgedName() + "."
                + (estimatedMs > 0 ? " That includes an estimate for the work that was not kept in detail." : "");
        Draft draft = new Draft(
                        id,
                        worst.subject(),
                        Character.toUpperCase(title.charAt(0)) + title.substring(1),
                        explanation + others() + cost)
                .severity(isWarning() ? Severity.WARNING : Severity.INFO)
                .timeAtStake(stakeMs);
        if (estimatedMs > 0 || view.run().coverage().omitsConcurrentWork()) {
            draft.confidence(Confidence.LIKELY);
        }
        if (!worst.stages().isEmpty()) {
            StagePhase phase = view.phases().of(worst.stages().get(0));
            draft.during(phase.operationName(), phase.phase());
        }
        return draft;
    }

    /** Starts a finding that says why its stages had so much work. */
    public Draft cause(String title, String explanation) {
        return causingWork(draft(title, explanation));
    }

    /** Marks the finding as the cause of its stages' work. One that is only for information causes no warning. */
    public Draft causingWork(Draft draft) {
        if (isWarning()) {
            stages().forEach(stage -> draft.explains(work(stage)));
        }
        return draft;
    }

    Draft finding() {
        Draft draft = occurrences.get(0).describer().apply(this);
        draft.measurePercent("share of the run at stake", share(), view.limit(Symptom.SHARE));
        stages().limit(MOST_CITED)
                .forEach(stage -> draft.cite(
                        view.run().source(),
                        StageWords.name(stage),
                        StageWords.figures(stage),
                        StageWords.reference(stage)));
        if (isWarning()) {
            draft.explains(anchor(id, view.run()));
            stages().forEach(stage -> draft.explains(anchor(id, stage)));
        }
        return draft;
    }

    private Stream<Stage> stages() {
        Set<Stage> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return occurrences.stream()
                .flatMap(occurrence -> occurrence.stages().stream())
                .filter(seen::add);
    }

    private double share() {
        return (double) stakeMs / (double) Math.max(1, view.judgedMs());
    }

    private String others() {
        if (occurrences.size() == 1) {
            return "";
        }
        List<String> stages = occurrences.stream()
                .skip(1)
                .flatMap(occurrence -> occurrence.stages().stream().limit(1))
                .map(stage -> Integer.toString(stage.id()))
                .distinct()
                .toList();
        return " The same problem occurs " + Words.count(occurrences.size() - 1, "more time")
                + (stages.isEmpty()
                        ? ""
                        : (stages.size() == 1 ? ", in stage " : ", in stages ") + Words.list(stages, 5))
                + ".";
    }
}

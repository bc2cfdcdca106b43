package dev.lakedoctor.core.symptom;

import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.phase.StagePhase;
import dev.lakedoctor.core.report.Measurement;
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

/** The hits of one symptom on one subject, and the parts of their finding that every symptom has alike. */
final class Case {
    private static final int MOST_CITED = 3;

    private final String id;
    private final RunView view;
    private final List<Hit> hits;
    private final long stakeMs;

    Case(String id, RunView view, List<Hit> hits) {
        this.id = id;
        this.view = view;
        this.hits = new ArrayList<>(hits);
        this.hits.sort(Comparator.comparingLong(Hit::stakeMs).reversed());
        stakeMs =
                Math.min(view.judgedMs(), hits.stream().mapToLong(Hit::stakeMs).sum());
    }

    /** The work of a stage, which a finding explains if it says why there was so much of it. */
    static Anchor work(Stage stage) {
        return anchor("work", stage);
    }

    /** One symptom in one stage. Every finding explains those of its own hits. */
    static Anchor anchor(String id, Stage stage) {
        return new Anchor("stage/" + id, stage.id() + "." + stage.attempt());
    }

    RunView view() {
        return view;
    }

    long stakeMs() {
        return stakeMs;
    }

    boolean isAlarming() {
        return stakeMs >= view.limit(Symptom.FLOOR) && share() >= view.limit(Symptom.SHARE);
    }

    /** Starts the finding, with what the worst hit shows. The other hits and the cost are added to it. */
    Draft draft(String title, String explanation) {
        Hit worst = hits.get(0);
        String cost = " About " + Words.duration(stakeMs) + " is at stake, " + Words.percent(share()) + " of "
                + view.judgedName() + ".";
        Draft draft = new Draft(
                        id,
                        worst.subject(),
                        Character.toUpperCase(title.charAt(0)) + title.substring(1),
                        explanation + others() + cost)
                .severity(isAlarming() ? Severity.WARNING : Severity.INFO)
                .timeAtStake(stakeMs);
        if (!worst.stages().isEmpty()) {
            StagePhase phase = view.phases().of(worst.stages().get(0));
            draft.during(phase.operationName(), phase.phase());
        }
        return draft;
    }

    /** Marks the finding as the cause of its stages' work. One that is only for information causes no warning. */
    Draft causingWork(Draft draft) {
        if (isAlarming()) {
            stages().forEach(stage -> draft.explains(work(stage)));
        }
        return draft;
    }

    Draft finding() {
        Draft draft = hits.get(0).telling().apply(this);
        draft.measure(Measurement.of("share of the run at stake", share() * 100, "%", view.limit(Symptom.SHARE) * 100));
        stages().limit(MOST_CITED)
                .forEach(stage -> draft.cite(view.run().source(), StageWords.name(stage), StageWords.figures(stage)));
        if (isAlarming()) {
            stages().forEach(stage -> draft.explains(anchor(id, stage)));
        }
        return draft;
    }

    private Stream<Stage> stages() {
        Set<Stage> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return hits.stream().flatMap(hit -> hit.stages().stream()).filter(seen::add);
    }

    private double share() {
        return (double) stakeMs / (double) Math.max(1, view.judgedMs());
    }

    private String others() {
        if (hits.size() == 1) {
            return "";
        }
        List<String> stages = hits.stream()
                .skip(1)
                .flatMap(hit -> hit.stages().stream().limit(1))
                .map(stage -> Integer.toString(stage.id()))
                .distinct()
                .toList();
        return " The same shows " + Words.count(hits.size() - 1, "more time")
                + (stages.isEmpty()
                        ? ""
                        : (stages.size() == 1 ? ", in stage " : ", in stages ") + Words.list(stages, 5))
                + ".";
    }
}

package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Job;
import dev.lakedoctor.core.facts.run.Rdd;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a run's stages in the order that they began, each in its lane and tied to the stages that fed it. */
final class Lanes {
    private final Statements statements;
    private final Lane rest = new Lane(null, false, null);
    private final Lane compactor = new Lane(null, true, Phase.COMPACTION_EXECUTE);
    private final Lane clusterer = new Lane(null, true, Phase.CLUSTERING_EXECUTE);
    private final Lane cleaner = new Lane(null, true, null);
    private final List<Lane> lanes = new ArrayList<>(List.of(rest, compactor, clusterer, cleaner));
    private final IdentityHashMap<Statement, Lane> byStatement = new IdentityHashMap<>();
    private final List<Work> stages = new ArrayList<>();

    private final Map<String, CallStack> stacks = new HashMap<>();
    private final Map<Integer, Work> byLastRdd = new HashMap<>();
    private final Map<Integer, Work> byCachedRdd = new HashMap<>();

    Lanes(Run run, Statements statements) {
        this.statements = statements;
        for (Statement statement : statements.all()) {
            Lane lane = new Lane(statement, false, null);
            byStatement.put(statement, lane);
            lanes.add(lane);
        }
        List<Stage> ordered = new ArrayList<>(run.stages());
        ordered.sort(Comparator.comparingLong(stage -> stage.startMs() > 0 ? stage.startMs() : stage.endMs()));
        for (Stage stage : ordered) {
            add(stage, run.jobOf(stage).orElse(null));
        }
    }

    List<Lane> all() {
        return lanes;
    }

    List<Work> stages() {
        return stages;
    }

    private void add(Stage stage, @Nullable Job job) {
        CallStack stack = stacks.computeIfAbsent(stage.details(), CallStack::new);
        JobLabel label = JobLabel.of(stage.description(), job == null ? "" : job.group());
        Shape shape = new Shape(stage, rdd -> isCached(rdd, stage));
        Work work = new Work(stage, job, stack, label, shape, laneOf(job, stack));
        for (Map.Entry<Integer, Rdd> input : shape.shuffleInputs().entrySet()) {
            Work writer = byLastRdd.get(input.getKey());
            if (writer != null) {
                work.shuffledFrom.add(writer);
                if (writer.reader == null) {
                    writer.reader = work;
                    writer.readerScope = input.getValue().scope();
                }
            }
        }
        for (int rddId : shape.cachedInputs()) {
            Work writer = byCachedRdd.get(rddId);
            if (writer != null) {
                work.cachedFrom.add(writer);
            }
        }
        remember(work);
        work.lane.stages.add(work);
        stages.add(work);
    }

    private void remember(Work work) {
        if (work.stage.rdds().isEmpty()) {
            return;
        }
        Rdd last = work.stage.rdds().get(0);
        byLastRdd.put(last.id(), work);
        // An action such as isEmpty computes a few partitions, and leaves the rest to the next stage.
        boolean whole = work.stage.attempt() > 0 || work.stage.plannedTasks() >= last.partitions();
        for (Rdd rdd : work.shape.computed()) {
            if (rdd.persisted() && whole && work.succeeded()) {
                byCachedRdd.putIfAbsent(rdd.id(), work);
            }
        }
    }

    private boolean isCached(Rdd rdd, Stage stage) {
        Work writer = byCachedRdd.get(rdd.id());
        return rdd.persisted() && writer != null && writer.stage.endMs() <= stage.startMs();
    }

    private Lane laneOf(@Nullable Job job, CallStack stack) {
        if (job == null) {
            return rest;
        }
        String pool = job.properties().getOrDefault("spark.scheduler.pool", "");
        if (pool.equals("hoodiecompact") || stack.has("AsyncCompactService")) {
            return compactor;
        }
        if (pool.equals("hoodiecluster") || stack.has("AsyncClusteringService")) {
            return clusterer;
        }
        if (stack.has("AsyncCleanerService") || stack.has("AsyncArchiveService")) {
            return cleaner;
        }
        Statement statement = statements.of(job);
        return statement == null ? rest : byStatement.getOrDefault(statement, rest);
    }
}

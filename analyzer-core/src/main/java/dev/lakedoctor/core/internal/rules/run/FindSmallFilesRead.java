package dev.lakedoctor.core.internal.rules.run;

import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.facts.run.Rdd;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.settings.Sizes;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The run read very many small files. */
final class FindSmallFilesRead extends Symptom {
    static final String ID = "run/small-files-read";

    FindSmallFilesRead() {
        super(ID, SmallFileThresholds.COUNT, SmallFileThresholds.SIZE);
    }

    @Override
    protected void find(RunView view, Occurrences occurrences) {
        for (FileScan scan : view.scans()) {
            if (SmallFileThresholds.areMany(view, scan.files(), scan.bytes())) {
                List<Stage> listings = listings(view, scan.stages().get(0));
                double stake = SmallFileThresholds.stakeMs(view, scan.stages(), scan.files(), scan.bytes())
                        + Math.round(view.wallMs(listings));
                List<Stage> stages =
                        Stream.concat(scan.stages().stream(), listings.stream()).toList();
                occurrences.add(scan.name(), stages, stake, found -> describeScan(found, scan));
            }
        }
        for (Stage stage : view.succeeded()) {
            // Hadoop's input formats never put two files in one task, so each small file is a task.
            long files = stage.plannedTasks();
            long bytes = stage.metrics().inputBytes();
            if (SmallFileThresholds.areMany(view, files, bytes) && readsText(stage)) {
                double stake = SmallFileThresholds.stakeMs(view, List.of(stage), files, bytes);
                occurrences.add(stage, stake, found -> describeSplits(found, stage));
            }
        }
    }

    /** The stages just before the scan that listed files. */
    private static List<Stage> listings(RunView view, Stage scan) {
        List<Stage> listings = new ArrayList<>();
        for (int id = scan.id() - 1;
                view.phases()
                        .ofStage(id)
                        .filter(phase -> phase.includes(Phase.FILE_LISTING))
                        .isPresent();
                id--) {
            listings.addAll(view.run().attempts(id));
        }
        return listings;
    }

    private static boolean readsText(Stage stage) {
        return (ResizeRemedies.hasScope(stage, "textFile") || ResizeRemedies.hasScope(stage, "sequenceFile"))
                && stage.rdds().stream().noneMatch(Rdd::persisted);
    }

    private static Draft describeScan(SymptomFinding found, FileScan scan) {
        Stage stage = scan.stages().get(0);
        Draft draft = draft(found, "A scan of " + scan.name(), stage, scan.files(), scan.bytes());
        QueryPlans.cite(draft, found.view(), scan.query(), scan.node());
        RunRemedies advice = new RunRemedies(found.view(), stage, draft)
                .offer(Remedy.safe("Have the job that writes " + scan.name() + " write fewer and larger files."))
                .offer(Remedy.disruptive("Merge the files that are there: the folder's small-files report"
                        + " (`lakedoctor small-files`) gives a plan."
                        + " In a plain folder, readers can miss rows or see them twice meanwhile, and a stream reads"
                        + " the merged files as new."));
        // Spark counts each file as this much larger when it fills a task, which only matters where tasks are very
        // many.
        long cost = advice.amount(SparkKeys.OPEN_COST);
        return advice.offerIf(
                        cost > Sizes.MIB
                                && stage.distributions().durationMs().median() < 200
                                && stage.plannedTasks() > 4 * found.view().slots(stage),
                        Remedy.safe("Put more files in each task. That saves scheduling, not the opening of files.")
                                .setting(SparkKeys.OPEN_COST, Sizes.setting(cost / 4)))
                .draft();
    }

    private static Draft describeSplits(SymptomFinding found, Stage stage) {
        return draft(
                        found,
                        StageWords.name(stage),
                        stage,
                        stage.plannedTasks(),
                        stage.metrics().inputBytes())
                .confidence(Confidence.LIKELY)
                .remedy(Remedy.safe(
                        "Read them with spark.read, which puts many files in one task, in place of one task for each."))
                .remedy(Remedy.safe("Have the job that writes them write fewer and larger files."));
    }

    private static Draft draft(SymptomFinding found, String reader, Stage stage, long files, long bytes) {
        Draft draft = found.draft(
                reader + " read " + SmallFileThresholds.describe(files, bytes),
                "Each file must be listed and opened, whatever its size. In " + StageWords.placed(stage, found.view())
                        + " that came to " + Words.duration(stage.tasks().timeMs() / files)
                        + " of task time a file, for "
                        + Words.bytes(bytes) + " that " + Words.count(SmallFileThresholds.enough(bytes), "file")
                        + " could hold.");
        return SmallFileThresholds.measure(found.causingWork(draft), found.view(), files, bytes);
    }
}

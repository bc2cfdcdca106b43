package dev.lakedoctor.core.internal.derive.sizing;

import dev.lakedoctor.core.facts.run.Distribution;
import dev.lakedoctor.core.facts.run.Distributions;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Span;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.facts.run.Status;
import dev.lakedoctor.core.facts.run.TaskCounts;
import dev.lakedoctor.core.internal.derive.SessionKind;
import dev.lakedoctor.core.report.run.DriverGap;
import dev.lakedoctor.core.report.run.TimePart.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Splits a run's wall time and core time into parts. At each moment either no stage is submitted, or one is and no task
 * runs, or tasks run. The last is shared out as the cores were, over each group of stages that overlap.
 */
public final class TimeSplit {
    /** The usual time to plan and submit a stage, or to run one that is too short to be worth splitting. */
    private static final long USUAL_STEP_MS = 2_000;

    /** The usual share of task time for garbage collection, and again for overhead. */
    private static final double USUAL_SHARE = 0.1;

    /** A last wave of tasks, some of them slower than the median, is a usual tail. */
    private static final int USUAL_TAIL_TASKS = 2;

    private final Run run;
    private final CoreUsage usage;
    private final Map<Kind, Amount> parts = new EnumMap<>(Kind.class);
    private final List<Wait> waits = new ArrayList<>();
    private double unendedCoreMs;

    public TimeSplit(Run run, CoreUsage usage, List<DriverGap> gaps, SessionKind session) {
        this.run = run;
        this.usage = usage;
        addGaps(gaps, session);
        List<Group> groups = groups();
        groups.forEach(this::addTasks);
        addWaits(groups);
        if (run.coverage().omitsConcurrentWork()) {
            // Work that was left out may have held the cores that look idle.
            parts.keySet().removeAll(List.of(Kind.TOO_FEW_TASKS, Kind.STAGE_TAIL, Kind.SCHEDULING, Kind.DRIVER));
        }
        if (run.coverage().omittedJobs() + run.coverage().omittedStages() > 0) {
            Amount known = parts.values().stream().reduce(Amount.NONE, Amount::plus);
            long coreMs = usage.coreMs(run.coverage().fromMs(), run.coverage().toMs());
            double wallMs = Math.max(0, (double) run.durationMs() - known.wallMs());
            // These jobs are in the log, and --since and --until bring them in, so their time is no mystery.
            add(Kind.NOT_RECORDED, new Amount(wallMs, Math.max(0, (double) coreMs - known.coreMs()), wallMs));
        }
    }

    public Amount part(Kind kind) {
        return parts.getOrDefault(kind, Amount.NONE);
    }

    /** The spans of {@link Kind#EXECUTOR_WAIT}, in order. */
    public List<Wait> waits() {
        return waits;
    }

    /** The core time that tasks may have held, although the log has no end for them. */
    public long unendedCoreMs() {
        return Math.round(unendedCoreMs);
    }

    private void addGaps(List<DriverGap> gaps, SessionKind session) {
        for (DriverGap gap : gaps) {
            Span span = new Span(gap.startMs(), gap.endMs());
            if (session.isWaiting(gap)) {
                add(Kind.WAITING_FOR_WORK, span, span.durationMs());
            } else if (gap.kind() == DriverGap.Kind.START_UP) {
                add(Kind.START_UP, span, 0);
            } else {
                add(Kind.DRIVER, span, USUAL_STEP_MS);
            }
        }
    }

    /** The spans in which tasks ran, joined where they overlap, in order. */
    private List<Group> groups() {
        List<Activity> all = new ArrayList<>();
        for (Stage stage : run.stages()) {
            if (stage.startMs() > 0 && !neverGotCores(stage)) {
                for (Span span : CoreUsage.activeSpans(stage)) {
                    Span inside = confine(Math.max(stage.startMs(), span.startMs()), span.endMs());
                    if (inside.durationMs() > 0) {
                        all.add(new Activity(stage, inside));
                    }
                }
            }
        }
        all.sort(Comparator.comparingLong(activity -> activity.span().startMs()));
        List<Group> groups = new ArrayList<>();
        int first = 0;
        long endMs = 0;
        for (int at = 0; at < all.size(); at++) {
            endMs = Math.max(endMs, all.get(at).span().endMs());
            if (at + 1 == all.size() || all.get(at + 1).span().startMs() >= endMs) {
                groups.add(new Group(new Span(all.get(first).span().startMs(), endMs), all.subList(first, at + 1)));
                first = at + 1;
            }
        }
        return groups;
    }

    private boolean neverGotCores(Stage stage) {
        return stage.firstLaunchMs() == 0
                && stage.status() != Status.SUCCEEDED
                && run.coverage().started()
                && !ExecutorMemory.isLocal(run)
                && usage.coreMs(stage.startMs(), stage.endMs()) == 0;
    }

    private void addTasks(Group group) {
        Span span = group.span();
        SlotTime held = new SlotTime();
        SlotTime idle = new SlotTime();
        for (Activity activity : group.activities()) {
            Stage stage = activity.stage();
            double share = (double) activity.span().durationMs() / (double) Math.max(1, CoreUsage.activeMs(stage));
            addHeld(held, stage, share);
            addIdle(idle, stage, share);
        }
        double slots = usage.slots(span.startMs(), span.endMs());
        double room = slots * (double) span.durationMs();
        double coreShare = (double) usage.coreMs(span.startMs(), span.endMs()) / room;
        // A task's end is stamped after its core has been given to the next, so short tasks can add up to too much.
        double left = room - addScaled(held, room, slots, coreShare);
        double unended = part(Kind.NOT_RECORDED).coreMs();
        left -= addScaled(idle, left, slots, coreShare);
        unendedCoreMs += part(Kind.NOT_RECORDED).coreMs() - unended;
        add(Kind.SCHEDULING, new Amount(left / slots, left * coreShare, Math.min(left, USUAL_SHARE * room) / slots));
    }

    /** Adds the slot time, scaled down to {@code most} if it is more, and returns how much that was. */
    private double addScaled(SlotTime time, double most, double slots, double coreShare) {
        double scale = time.total > most ? most / time.total : 1;
        time.all.forEach((kind, slotMs) -> add(
                kind,
                new Amount(
                        slotMs * scale / slots,
                        slotMs * scale * coreShare,
                        time.usual.getOrDefault(kind, 0.0) * scale / slots)));
        return Math.min(most, time.total);
    }

    private void addHeld(SlotTime held, Stage stage, double share) {
        TaskCounts tasks = stage.tasks();
        Distributions each = stage.distributions();
        double kept =
                isRerun(run, stage) ? 0 : (double) Math.max(0, tasks.succeededTimeMs() - tasks.resubmittedTimeMs());
        double timeMs = (double) Math.max(1, each.durationMs().sum());
        double running = Math.min(1, (double) each.runTimeMs().sum() / timeMs);
        double collecting = Math.min(running, (double) each.gcTimeMs().sum() / timeMs);
        double keptMs = kept * share;
        held.add(Kind.RETRIES, ((double) tasks.timeMs() - kept) * share, 0);
        held.add(Kind.TASK_OVERHEAD, keptMs * (1 - running), keptMs * USUAL_SHARE);
        held.add(Kind.GARBAGE_COLLECTION, keptMs * collecting, keptMs * USUAL_SHARE);
        held.add(Kind.USEFUL_WORK, keptMs * (running - collecting), keptMs);
    }

    private void addIdle(SlotTime idle, Stage stage, double share) {
        double slots = usage.slots(stage);
        double busy = usage.busySlots(stage);
        if (stage.status() != Status.SUCCEEDED || stage.tasks().succeeded() < stage.plannedTasks()) {
            idle.add(Kind.NOT_RECORDED, (double) CoreUsage.activeMs(stage) * share * Math.max(0, slots - busy), 0);
            return;
        }
        double wallMs = (double) usage.wallMs(stage) * share;
        double lacking = Math.max(0, slots - Math.max(stage.plannedTasks(), busy));
        Distribution tasks = stage.distributions().durationMs();
        // With one core to spare, splitting the work gains little.
        idle.add(Kind.TOO_FEW_TASKS, wallMs * lacking, lacking * (lacking <= 1 ? wallMs : USUAL_STEP_MS * share));
        // A stage's tail starts with its last launch, so it is no longer than its longest task.
        idle.add(
                Kind.STAGE_TAIL,
                Math.min(wallMs * Math.max(0, slots - busy - lacking), (double) tasks.max() * slots * share),
                (double) Math.max(USUAL_STEP_MS, USUAL_TAIL_TASKS * tasks.median()) * slots * share);
    }

    /** Whether the attempt made again what an earlier one had made, and an executor then lost. */
    public static boolean isRerun(Run run, Stage stage) {
        return stage.attempt() > 0
                && run.attempts(stage.id()).stream()
                        .anyMatch(other -> other.attempt() < stage.attempt() && other.status() == Status.SUCCEEDED);
    }

    /** Takes the groups out of the time in which a stage was submitted. */
    private void addWaits(List<Group> groups) {
        List<Stage> stages = run.stages().stream()
                .filter(stage -> stage.startMs() > 0)
                .sorted(Comparator.comparingLong(Stage::startMs))
                .toList();
        long atMs = 0;
        int next = 0;
        for (Stage stage : stages) {
            Span submitted = confine(stage.startMs(), stage.endMs());
            atMs = Math.max(atMs, submitted.startMs());
            while (atMs < submitted.endMs()) {
                Span running = next < groups.size() ? groups.get(next).span() : null;
                if (running != null && running.startMs() <= atMs) {
                    atMs = Math.max(atMs, running.endMs());
                    next++;
                } else {
                    long endMs = running == null ? submitted.endMs() : Math.min(submitted.endMs(), running.startMs());
                    addWait(stage, new Span(atMs, endMs));
                    atMs = endMs;
                }
            }
        }
    }

    /** A short wait is the driver's, which serializes the stage and hands out its tasks. */
    private void addWait(Stage stage, Span span) {
        if (span.durationMs() < USUAL_STEP_MS) {
            add(Kind.DRIVER, span, USUAL_STEP_MS);
        } else if (!run.coverage().omitsConcurrentWork()) {
            add(Kind.EXECUTOR_WAIT, span, 0);
            waits.add(new Wait(stage, span));
        }
    }

    private Span confine(long fromMs, long toMs) {
        return new Span(
                Math.max(fromMs, run.coverage().fromMs()),
                Math.min(toMs, run.coverage().toMs()));
    }

    private void add(Kind kind, Span span, long usualMs) {
        add(kind, new Amount((double) span.durationMs(), (double) usage.coreMs(span.startMs(), span.endMs()), (double)
                Math.min(usualMs, span.durationMs())));
    }

    private void add(Kind kind, Amount amount) {
        parts.merge(kind, amount, Amount::plus);
    }

    /** A part's wall time and core time, and how much of that wall time a sound run would spend too. */
    public record Amount(double wallMs, double coreMs, double usualMs) {
        static final Amount NONE = new Amount(0, 0, 0);

        Amount plus(Amount other) {
            return new Amount(wallMs + other.wallMs, coreMs + other.coreMs, usualMs + other.usualMs);
        }

        public Amount times(double factor) {
            return new Amount(wallMs * factor, coreMs * factor, usualMs * factor);
        }
    }

    /** A span in which the stage was submitted and no task ran anywhere. */
    public record Wait(Stage stage, Span span) {}

    private record Activity(Stage stage, Span span) {}

    private record Group(Span span, List<Activity> activities) {}

    /** Slots times milliseconds, by part. */
    private static final class SlotTime {
        final Map<Kind, Double> all = new EnumMap<>(Kind.class);
        final Map<Kind, Double> usual = new EnumMap<>(Kind.class);
        double total;

        void add(Kind kind, double slotMs, double usualSlotMs) {
            all.merge(kind, slotMs, Double::sum);
            usual.merge(kind, Math.min(slotMs, usualSlotMs), Double::sum);
            total += slotMs;
        }
    }
}

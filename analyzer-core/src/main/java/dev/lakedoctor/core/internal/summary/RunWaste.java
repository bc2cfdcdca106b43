package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.run.Stage;
import dev.lakedoctor.core.internal.derive.sizing.Hours;
import dev.lakedoctor.core.internal.derive.sizing.PaidResources;
import dev.lakedoctor.core.internal.derive.sizing.TimeSplit;
import dev.lakedoctor.core.internal.rules.run.FindOversizedExecutors;
import dev.lakedoctor.core.internal.rules.run.RunView;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Reference;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.run.TimePart.Kind;
import dev.lakedoctor.core.rule.Context;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares out what one attempt paid for among its findings. Each takes its hours from the parts of the run's time that
 * it lies in, and what one has taken no other can take.
 */
final class RunWaste {
    private static final String IDLE_EXECUTORS = "run/idle-executors";
    private static final Set<Kind> BUSY =
            Set.of(Kind.USEFUL_WORK, Kind.RETRIES, Kind.GARBAGE_COLLECTION, Kind.TASK_OVERHEAD, Kind.NOT_RECORDED);

    private final RunView view;
    private final PaidResources paid;
    private final Chains chains;
    private final Map<Kind, Double> wallLeftMs = new EnumMap<>(Kind.class);
    private final Map<String, Hours> counted = new LinkedHashMap<>();
    private final Map<String, Included> included = new LinkedHashMap<>();
    private final List<Finding> drawn = new ArrayList<>();
    private Hours total = Hours.NONE;
    private Hours lost = Hours.NONE;
    private long lostSinceMs = Long.MAX_VALUE;
    private @Nullable String lossKey;

    RunWaste(Run run, PaidResources paid, List<Finding> findings, Context context) {
        this.view = RunView.of(run, context);
        this.paid = paid;
        this.chains = new Chains(findings);
        List<Finding> own = TimeParts.about(run, findings, context);
        Optional<Long> lostSince = LostWork.since(run, context);
        if (lostSince.isPresent()) {
            countLoss(lostSince.get(), own, findings);
        }
        for (Kind kind : Kind.values()) {
            wallLeftMs.put(kind, view.split().part(kind).wallMs() * keptShare());
        }
        countSlowness(own);
        for (Finding finding : own) {
            if (finding.id().equals(IDLE_EXECUTORS)) {
                countIdleCores(finding);
            }
        }
        for (Finding finding : own) {
            if (finding.id().equals(FindOversizedExecutors.ID)) {
                countSpareHeap(finding);
            }
        }
    }

    /** All that the attempt wasted, with a loss that no finding explains. */
    Hours total() {
        return total;
    }

    /** What it paid for after the last of its work that was kept. */
    Hours lost() {
        return lost;
    }

    /** By the key of a finding. No hour is in two of them. */
    Map<String, Hours> counted() {
        return counted;
    }

    /** By the key of a finding whose hours are in another's. */
    Map<String, Included> included() {
        return included;
    }

    /** One finding stands for all the attempts that failed in the same way, and cites only one of them. */
    private void countLoss(long sinceMs, List<Finding> own, List<Finding> all) {
        lostSinceMs = sinceMs;
        lost = paid.since(sinceMs);
        total = lost;
        Finding cause = Stream.concat(own.stream(), all.stream())
                .filter(finding -> finding.check().equals(TimeParts.FAILURE_CHECK)
                        ? finding.severity().reaches(Severity.WARNING)
                        : finding.severity() == Severity.CRITICAL && own.contains(finding))
                .findFirst()
                .orElse(null);
        if (cause != null) {
            lossKey = chains.root(cause);
            counted.put(lossKey, lost);
            include(cause, lost, lossKey);
        }
    }

    /** The costliest go first, so a chain counts as much as its costliest finding. */
    private void countSlowness(List<Finding> own) {
        List<Finding> slow = new ArrayList<>();
        for (Finding finding : own) {
            if (!draw(finding, false).isNone()) {
                slow.add(finding);
            }
        }
        slow.sort(Comparator.comparingDouble(finding -> -draw(finding, false).core()));
        for (Finding finding : slow) {
            Hours hours = draw(finding, false);
            String holder = holderOf(finding);
            if (holder != null) {
                include(finding, hours, holder);
            } else if (!liesInLoss(finding)) {
                count(chains.root(finding), draw(finding, true));
                drawn.add(finding);
                include(finding, hours, chains.root(finding));
            }
        }
    }

    /** The key under which the finding's hours are counted already, if they are. */
    private @Nullable String holderOf(Finding finding) {
        if (liesInLoss(finding)) {
            return lossKey;
        }
        List<Reference.Stage> stages = stages(finding);
        for (Finding other : drawn) {
            boolean sameWork = !stages.isEmpty()
                    && stages(other).contains(stages.get(0))
                    && BUSY.contains(kinds(other).get(0))
                            == BUSY.contains(kinds(finding).get(0));
            if (sameWork || chains.root(other).equals(chains.root(finding))) {
                return chains.root(other);
            }
        }
        return null;
    }

    private boolean liesInLoss(Finding finding) {
        if (lostSinceMs <= view.run().coverage().fromMs()) {
            return true;
        }
        for (Reference.Stage cited : stages(finding)) {
            Stage stage = view.run().stage(cited.id(), cited.attempt()).orElse(null);
            if (stage != null && stage.startMs() >= lostSinceMs) {
                return true;
            }
        }
        return false;
    }

    /** The finding's time at stake, as the hours that the executors and the driver held in it. */
    private Hours draw(Finding finding, boolean fromWhatIsLeft) {
        double stakeMs = (double) finding.atStake().timeMs();
        Hours hours = Hours.NONE;
        for (Kind kind : kinds(finding)) {
            TimeSplit.Amount part = view.split().part(kind);
            double leftMs = wallLeftMs.getOrDefault(kind, 0.0);
            double wallMs = Math.min(stakeMs, fromWhatIsLeft ? leftMs : part.wallMs());
            if (wallMs > 0) {
                hours = hours.plus(paid.executors(part.coreMs() * wallMs / part.wallMs()))
                        .plus(paid.driver(wallMs));
                stakeMs -= wallMs;
                if (fromWhatIsLeft) {
                    wallLeftMs.put(kind, leftMs - wallMs);
                }
            }
        }
        return hours;
    }

    /** The idle core time that no other finding has taken, since their remedies would not give that back. */
    private void countIdleCores(Finding finding) {
        Hours idle = Hours.NONE;
        Hours left = Hours.NONE;
        for (Kind kind : Kind.values()) {
            if (!BUSY.contains(kind)) {
                idle = idle.plus(paid.executors(view.split().part(kind).coreMs()));
                left = left.plus(executorsLeft(kind));
                wallLeftMs.put(kind, 0.0);
            }
        }
        countOrIncludeInLoss(finding, left, idle);
    }

    /** The executors' time that another finding has taken was taken with all its memory. */
    private void countSpareHeap(Finding finding) {
        double leftHours = 0;
        for (Kind kind : Kind.values()) {
            leftHours += executorsLeft(kind).core();
        }
        Hours spare = new Hours(0, FindOversizedExecutors.spareGibHours(view.run()));
        countOrIncludeInLoss(
                finding, spare.times(Math.min(1, leftHours / paid.executors().core())), spare);
    }

    /** What the executors held in that part of the run, and no finding has taken. */
    private Hours executorsLeft(Kind kind) {
        TimeSplit.Amount part = view.split().part(kind);
        return part.wallMs() > 0
                ? paid.executors(part.coreMs() * wallLeftMs.getOrDefault(kind, 0.0) / part.wallMs())
                : Hours.NONE;
    }

    private void countOrIncludeInLoss(Finding finding, Hours left, Hours whole) {
        if (lostSinceMs > view.run().coverage().fromMs()) {
            count(finding.key(), left);
        } else if (lossKey != null) {
            include(finding, whole, lossKey);
        }
    }

    private void count(String key, Hours hours) {
        Hours allowed = hours.atMost(paid.total().minus(total));
        total = total.plus(allowed);
        counted.put(key, counted.getOrDefault(key, Hours.NONE).plus(allowed));
    }

    private void include(Finding finding, Hours hours, String holder) {
        if (!holder.equals(finding.key())) {
            included.put(finding.key(), new Included(hours, holder));
        }
    }

    private double keptShare() {
        return Math.max(0, 1 - lost.core() / paid.total().core());
    }

    /** Work that a remedy would only move or spread wider costs the same, and a stream's delay costs nothing. */
    private static List<Kind> kinds(Finding finding) {
        if (finding.atStake().timeMs() == 0 || finding.id().startsWith("stream/")) {
            return List.of();
        }
        return switch (finding.id()) {
            case "write/inline-service" -> List.of();
            case "run/low-parallelism", "run/serial-jobs" -> List.of(Kind.TOO_FEW_TASKS);
            case "run/recomputed" -> List.of(Kind.USEFUL_WORK, Kind.TOO_FEW_TASKS);
            default -> TimeParts.partsOf(finding.id());
        };
    }

    /** The stages that it cites, the worst first. */
    private static List<Reference.Stage> stages(Finding finding) {
        List<Reference.Stage> stages = new ArrayList<>();
        for (Citation cited : finding.evidence()) {
            if (cited.reference() != null && cited.reference().stage() != null) {
                stages.add(cited.reference().stage());
            }
        }
        return stages;
    }

    /** A finding's own hours, and the key of the finding that they are counted under. */
    record Included(Hours hours, String holder) {}
}

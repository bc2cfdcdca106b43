package dev.lakedoctor.core.failure;

import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.phase.TableOperation;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.core.settings.WriterSettings;
import dev.lakedoctor.core.settings.WriterSettings.Lock;
import java.util.Optional;

/** One trace can mean a lock that worked or a lock that is missing. The settings, the run and the timeline tell which. */
final class Writers {
    private static final String NO_LOCK = "concurrency/no-lock-provider";
    private static final long CLOCK_SLACK_MS = 2000;

    private Writers() {}

    static void join(Diagnosis diagnosis) {
        if (diagnosis.is("concurrency/write-conflict") && NO_LOCK.equals(diagnosis.rival)) {
            conflict(diagnosis);
        } else if (diagnosis.is("timeline/missing-instant") || diagnosis.is(NO_LOCK)) {
            diagnosis.scene.hudi().ifPresent(table -> lostInstant(diagnosis, table));
        }
    }

    private static void conflict(Diagnosis diagnosis) {
        Scene scene = diagnosis.scene;
        Lock lock = lock(scene);
        diagnosis.usedSettings = lock != Lock.UNKNOWN && scene.writer().given();
        if (lock == Lock.UNKNOWN) {
            diagnosis.retry = Retry.UNKNOWN;
        } else if (lock == Lock.SHARED) {
            String provider = scene.setting(WriterSettings.LOCK_PROVIDER)
                    .map(name -> name.substring(name.lastIndexOf('.') + 1))
                    .orElse("ZooKeeper");
            diagnosis.settle(
                    Confidence.CONFIRMED,
                    "This writer locks the table with " + provider + ", so the two were properly coordinated.");
        } else if (lock == Lock.NONE) {
            diagnosis.become(
                    NO_LOCK,
                    Confidence.LIKELY,
                    "The writer's settings name no hoodie.write.lock.provider, so this clash was caught by luck.");
        } else if (hasRivalInRun(scene)) {
            diagnosis.settle(
                    Confidence.LIKELY,
                    "The other writer is a thread of this same driver, which InProcessLockProvider does cover.");
        } else if (scene.run().isPresent()) {
            diagnosis.become(
                    NO_LOCK,
                    Confidence.CONFIRMED,
                    "The lock is InProcessLockProvider, which covers one driver, and the commit that won is not in this driver's event log. The clash was caught by luck.");
        } else {
            diagnosis.become(
                    NO_LOCK,
                    Confidence.POSSIBLE,
                    "The lock is InProcessLockProvider, which covers only the threads of one driver.");
            diagnosis.rival = "concurrency/write-conflict";
            diagnosis.fetch = "Bring this job's event log: if the other write is in it, the lock worked.";
        }
    }

    private static Lock lock(Scene scene) {
        Optional<String> provider = scene.setting(WriterSettings.LOCK_PROVIDER).filter(name -> !name.isBlank());
        if (provider.isEmpty() || provider.get().endsWith("NoopLockProvider")) {
            return scene.writer().lock();
        }
        return provider.get().endsWith("InProcessLockProvider") ? Lock.IN_PROCESS : Lock.SHARED;
    }

    private static boolean hasRivalInRun(Scene scene) {
        return scene.write()
                .filter(own -> scene.operations().stream()
                        .anyMatch(other -> other.id() != own.id()
                                && other.parentId() == null
                                && other.reached() == TableOperation.Reached.COMMITTED
                                && (other.table() == null
                                        || own.table() == null
                                        || other.table().equals(own.table()))
                                && other.startMs() < own.endMs()
                                && other.endMs() > own.startMs()))
                .isPresent();
    }

    private static void lostInstant(Diagnosis diagnosis, HudiTable table) {
        Scene scene = diagnosis.scene;
        String instant = diagnosis.value("instant").orElse("");
        if (diagnosis.rival == null || instant.isEmpty()) {
            return;
        }
        Optional<HudiInstant> rollback = table.timeline().rollbackOf(instant);
        Optional<Long> failedMs = scene.run().map(run -> run.coverage().toMs());
        // The next run of this same job also rolls the instant back, but only after the failure.
        boolean afterwards = rollback.map(HudiInstant::started)
                .filter(started -> failedMs.filter(ms -> started.toEpochMilli() > ms + CLOCK_SLACK_MS)
                        .isPresent())
                .isPresent();
        if (rollback.isPresent() && !afterwards) {
            Confidence sure = failedMs.isPresent() ? Confidence.CONFIRMED : Confidence.LIKELY;
            diagnosis.become(
                    NO_LOCK,
                    sure,
                    "The timeline shows that " + rollback.get().time() + " rolled back this write, " + instant
                            + ", which is how one writer treats another's open commit when they are not coordinated.");
            scene.table()
                    .ifPresent(found -> diagnosis.citations.add(new Citation(
                            found.source(),
                            rollback.get().time(),
                            rollback.get().file() + " rolls back " + instant)));
        } else if (diagnosis.is("timeline/missing-instant") && table.coverage() != HudiTable.Coverage.LISTING) {
            diagnosis.settle(
                    Confidence.LIKELY,
                    "The timeline has no rollback of " + instant
                            + " from the time of the write, so the file was removed from outside Hudi.");
        }
    }
}

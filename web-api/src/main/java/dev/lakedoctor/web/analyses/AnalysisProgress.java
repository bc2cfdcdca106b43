package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.ProgressListener;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.web.api.InfrastructureFailures;
import dev.lakedoctor.web.database.Database;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores the progress of one analysis, and cancels the reading when its result is no longer needed. */
final class AnalysisProgress implements ProgressListener, AutoCloseable {
    private final UUID analysis;
    private final Database database;
    private volatile Analysis.@Nullable Reading reading;
    private volatile boolean closed;

    AnalysisProgress(UUID analysis, Database database) {
        this.analysis = analysis;
        this.database = database;
    }

    /** A reader that is busy with a local file notices no interrupt, so it is stopped here. */
    @Override
    public void update(String name, long done, long total) {
        if (closed) {
            throw new CancelledException();
        }
        reading = new Analysis.Reading(name, done, total);
    }

    /**
     * Stores the progress. The reading goes on while the database is unavailable.
     *
     * @throws CancelledException if the analysis has been deleted or finished
     */
    void tick() {
        Analysis.Reading now = reading;
        String progress = now == null
                ? null
                : Json.write(new Analysis.Reading(Secrets.mask(now.name()), now.done(), now.total()));
        try {
            if (database.update(
                            "update analyses set progress = ? where id = ? and finished_at is null", progress, analysis)
                    == 0) {
                throw new CancelledException();
            }
        } catch (RuntimeException failure) {
            if (!InfrastructureFailures.isTransient(failure)) {
                throw failure;
            }
        }
    }

    /** The file or table that was read last, if the reader has said so. */
    Analysis.@Nullable Reading last() {
        return reading;
    }

    @Override
    public void close() {
        closed = true;
    }

    static final class CancelledException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}

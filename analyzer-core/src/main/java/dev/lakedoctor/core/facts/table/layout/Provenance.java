package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.internal.masking.Secrets;
import org.jspecify.annotations.Nullable;

/**
 * Who made a commit, as far as the table records it.
 *
 * @param version the writer's engine and library, with their versions
 * @param stream what numbers the batches: a streaming query's or Flink job's id, a Delta {@code txnAppId}, or a Hudi
 *     checkpoint's key or identifier
 * @param batch the batch within {@code stream}. For Hudi Streamer it is a digest of the checkpoint, since a checkpoint
 *     can hold a column's value
 */
public record Provenance(
        @Nullable String applicationId,
        @Nullable String applicationName,
        @Nullable String version,
        @Nullable String stream,
        @Nullable String batch) {
    public static final Provenance UNKNOWN = new Provenance(null, null, null, null, null);

    public Provenance {
        applicationId = Commit.shown(applicationId);
        applicationName = Commit.shown(applicationName);
        version = Commit.shown(version);
        stream = Commit.shown(stream);
        batch = Commit.shown(batch);
        if (stream != null && stream.contains(Secrets.MASK)) {
            // Two masked streams would look like one.
            batch = null;
        }
    }
}

package dev.lakedoctor.core.evidence;

/**
 * What one analysis may unpack from archives. Past a limit the analysis is refused.
 *
 * @param unpackedBytes bytes written to the scratch folder, over all archives
 * @param entries files and folders, over all archives
 * @param nesting archives within archives; 1 allows none inside another
 */
public record Limits(long unpackedBytes, int entries, int nesting) {
    public static final Limits DEFAULT = new Limits(20L << 30, 1_000_000, 3);
}

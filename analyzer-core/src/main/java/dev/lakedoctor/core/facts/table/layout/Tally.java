package dev.lakedoctor.core.facts.table.layout;

/** A number of files, and their bytes. */
public record Tally(long files, long bytes) {
    public static final Tally NONE = new Tally(0, 0);

    public Tally plus(long moreFiles, long moreBytes) {
        return new Tally(files + moreFiles, bytes + moreBytes);
    }

    public Tally plus(Tally other) {
        return plus(other.files, other.bytes);
    }
}

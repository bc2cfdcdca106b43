package dev.lakedoctor.core.report;

/** What a finding costs: wall time of the run, or bytes of the table. Zero where it is not known. */
public record Stake(long timeMs, long bytes) {
    public static final Stake NONE = new Stake(0, 0);
}

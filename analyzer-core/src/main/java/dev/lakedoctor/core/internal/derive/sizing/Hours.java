package dev.lakedoctor.core.internal.derive.sizing;

/** An amount of cores and memory over time. */
public record Hours(double core, double memoryGib) {
    public static final Hours NONE = new Hours(0, 0);
    public static final double HOUR_MS = 3_600_000;

    public Hours plus(Hours other) {
        return new Hours(core + other.core, memoryGib + other.memoryGib);
    }

    /** What is left, which is never less than nothing. */
    public Hours minus(Hours other) {
        return new Hours(Math.max(0, core - other.core), Math.max(0, memoryGib - other.memoryGib));
    }

    public Hours times(double factor) {
        return new Hours(core * factor, memoryGib * factor);
    }

    public Hours atMost(Hours limit) {
        return new Hours(Math.min(core, limit.core), Math.min(memoryGib, limit.memoryGib));
    }

    public boolean isNone() {
        return core <= 0 && memoryGib <= 0;
    }
}

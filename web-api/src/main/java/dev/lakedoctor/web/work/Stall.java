package dev.lakedoctor.web.work;

/** Published on the thread that waits for some work, when that work stops using the CPU and when that is over. */
public enum Stall {
    BEGAN,
    ENDED
}

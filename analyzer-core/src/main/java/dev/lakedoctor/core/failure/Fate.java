package dev.lakedoctor.core.failure;

/**
 * The error that one log or one attempt comes down to.
 *
 * @param end what it did to the job
 */
record Fate(Incident incident, End end) {
    /** Gravest first. */
    enum End {
        /** It ended the job. */
        FATAL,
        /** The evidence stops after it, without showing the job's end. */
        UNSEEN,
        /** A job or statement failed, and the application went on. */
        WENT_ON,
        /** It ended an attempt that was not the last. */
        EARLIER_ATTEMPT,
        /** Tasks failed or a warning was logged, in a whole log that shows no job giving up. */
        RETRIED
    }
}

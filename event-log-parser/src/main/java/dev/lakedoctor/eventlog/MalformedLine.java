package dev.lakedoctor.eventlog;

/** The line at the cursor is not the JSON that was expected. It carries no trace, since a bad file can raise millions. */
final class MalformedLine extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MalformedLine() {
        super(null, null, false, false);
    }
}

package dev.lakedoctor.core.evidence;

import dev.lakedoctor.core.text.Secrets;

/** The evidence or the request cannot be used. The message is for the user: it names the file and the cause. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(Secrets.mask(message));
    }
}

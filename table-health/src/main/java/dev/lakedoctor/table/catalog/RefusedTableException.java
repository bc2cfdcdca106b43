package dev.lakedoctor.table.catalog;

import java.io.IOException;

/** The catalog works, and has answered that it will not or cannot give one table. */
public final class RefusedTableException extends IOException {
    private static final long serialVersionUID = 1L;

    public RefusedTableException(Exception answer) {
        super(answer.getMessage(), answer);
    }
}

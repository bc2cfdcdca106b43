package dev.lakedoctor.table.keys;

import java.io.IOException;

/** The keys cannot be counted exactly. The message follows "needs ", and holds no key's value and no partition's name. */
public final class UnverifiableException extends IOException {
    private static final long serialVersionUID = 1;

    public UnverifiableException(String needs) {
        super(needs);
    }

    public static UnverifiableException noDataFiles() {
        return new UnverifiableException("the table's folder, with its data files");
    }
}

package dev.lakedoctor.core.facts.table.layout;

import dev.lakedoctor.core.text.Secrets;

/** What a reader could not see. {@code needs} follows "needs ": "the table's data files". */
public record Unseen(Aspect aspect, String needs) {
    public Unseen {
        needs = Secrets.mask(needs);
    }
}

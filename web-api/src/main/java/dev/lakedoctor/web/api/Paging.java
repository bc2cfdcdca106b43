package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.BadInputException;
import org.jspecify.annotations.Nullable;

/** Which page of a list is asked for: the first 50 items unless told otherwise. */
public record Paging(@Nullable Integer page, @Nullable Integer size) {
    private static final int USUAL_SIZE = 50;
    private static final int LARGEST_SIZE = 1000;

    public Paging {
        if (page != null && page < 0) {
            throw new BadInputException("page counts from 0, so it cannot be " + page + ".");
        }
        if (size != null && (size < 1 || size > LARGEST_SIZE)) {
            throw new BadInputException("size must be from 1 to " + LARGEST_SIZE + ", not " + size + ".");
        }
    }

    public int number() {
        return page == null ? 0 : page;
    }

    public int limit() {
        return size == null ? USUAL_SIZE : size;
    }

    public long offset() {
        return (long) number() * limit();
    }
}

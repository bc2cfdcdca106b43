package dev.lakedoctor.web.api;

import java.util.List;

/**
 * One page of a list.
 *
 * @param page counted from 0
 * @param total the items in the whole list; counting stops 10,000 past the start of this page
 */
public record Page<T>(List<T> items, int page, int size, long total) {
    /** The asked page of a list that is all in memory. */
    public static <T> Page<T> of(List<T> all, Paging paging) {
        List<T> items = all.stream().skip(paging.offset()).limit(paging.limit()).toList();
        return new Page<>(items, paging.number(), paging.limit(), all.size());
    }
}

package dev.lakedoctor.table.lake;

import dev.lakedoctor.core.facts.table.lake.Lake;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums what waits for expiry or a vacuum by the hour, into a list of bounded length. */
public final class WaitingList {
    private static final int LONGEST = 500;

    private final Map<Instant, Lake.Waiting> byHour = new TreeMap<>();

    public void add(Instant since, long count, long bytes) {
        byHour.merge(since.truncatedTo(ChronoUnit.HOURS), new Lake.Waiting(since, count, bytes), WaitingList::join);
    }

    /** Oldest first. Joined hours take the later time, so nothing seems older than it is. */
    public List<Lake.Waiting> toList() {
        List<Lake.Waiting> hours = List.copyOf(byHour.values());
        int width = hours.size() / LONGEST + 1;
        List<Lake.Waiting> joined = new ArrayList<>();
        for (int at = 0; at < hours.size(); at += width) {
            hours.subList(at, Math.min(hours.size(), at + width)).stream()
                    .reduce(WaitingList::join)
                    .ifPresent(joined::add);
        }
        return joined;
    }

    private static Lake.Waiting join(Lake.Waiting one, Lake.Waiting other) {
        Instant later = one.since().isAfter(other.since()) ? one.since() : other.since();
        return new Lake.Waiting(later, one.count() + other.count(), one.bytes() + other.bytes());
    }
}

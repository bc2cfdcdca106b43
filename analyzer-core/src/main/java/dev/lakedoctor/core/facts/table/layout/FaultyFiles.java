package dev.lakedoctor.core.facts.table.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The files that have one kind of fault.
 *
 * @param lostBytes what they should hold and do not, as far as that is known
 * @param examples the first few, by path
 */
public record FaultyFiles(long count, long lostBytes, List<FaultyFile> examples) {
    public static final FaultyFiles NONE = new FaultyFiles(0, 0, List.of());

    private static final int MOST_EXAMPLES = 20;

    public FaultyFiles {
        examples = List.copyOf(examples);
    }

    FaultyFiles plus(FaultyFile file) {
        List<FaultyFile> more = new ArrayList<>(examples);
        more.add(file);
        more.sort(Comparator.comparing(FaultyFile::path));
        long lost = file.expectedBytes() == null ? 0 : Math.max(0, file.expectedBytes() - file.foundBytes());
        return new FaultyFiles(count + 1, lostBytes + lost, more.subList(0, Math.min(more.size(), MOST_EXAMPLES)));
    }
}

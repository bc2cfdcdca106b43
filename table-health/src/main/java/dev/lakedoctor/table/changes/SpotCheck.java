package dev.lakedoctor.table.changes;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.FaultyFiles;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.SampledFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Asks storage for a few of the files that a full read described. They show what leaves no trace in a table's metadata:
 * that its data was deleted, that damaged files were put back, or that orphans or old versions were cleaned up.
 */
final class SpotCheck {
    private SpotCheck() {}

    /** Whether the files are as the layout says, as far as {@code mostCalls} tell. */
    static boolean passes(Source table, Layout layout, int mostCalls) throws IOException {
        List<SampledFile> live =
                layout.samples().stream().filter(SampledFile::live).toList();
        if (live.isEmpty() && layout.live().files() > 0) {
            return false;
        }
        List<Expected> files = new ArrayList<>();
        live.stream().limit(1).forEach(file -> files.add(Expected.ofSize(file.path(), file.bytes())));
        layout.missing().examples().stream()
                .limit(1)
                .forEach(file -> files.add(new Expected(file.path(), Optional::isEmpty)));
        Stream.of(layout.truncated(), Objects.requireNonNullElse(layout.sizeMismatches(), FaultyFiles.NONE))
                .flatMap(faulty -> faulty.examples().stream().limit(1))
                .forEach(file -> files.add(Expected.ofSize(file.path(), file.foundBytes())));
        layout.leftovers().stream()
                .limit(1)
                .forEach(oldest -> files.add(new Expected(oldest.example(), Optional::isPresent)));
        Stream.concat(
                        layout.samples().stream().filter(file -> !file.live()),
                        live.stream().skip(1))
                .forEach(file -> files.add(Expected.ofSize(file.path(), file.bytes())));
        for (Expected file : files.subList(0, Math.min(files.size(), mostCalls))) {
            if (!file.answer().test(table.child(file.path()))) {
                return false;
            }
        }
        return true;
    }

    private record Expected(String path, Predicate<Optional<Source>> answer) {
        static Expected ofSize(String path, long bytes) {
            return new Expected(path, found -> found.isPresent() && found.get().size() == bytes);
        }
    }
}

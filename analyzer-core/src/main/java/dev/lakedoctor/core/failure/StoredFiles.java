package dev.lakedoctor.core.failure;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.text.Words;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Settles errors about a file from the table that it belongs to. */
final class StoredFiles {
    private static final Pattern TAIL = Pattern.compile("but found \\[((?:-?\\d{1,3}, ){3}-?\\d{1,3})\\]");

    private StoredFiles() {}

    static void join(Diagnosis diagnosis) {
        diagnosis.incident().first(TAIL).ifPresent(bytes -> tail(diagnosis, bytes));
        diagnosis.scene.table().ifPresent(table -> {
            HudiTable hudi = table.hudi();
            String path = diagnosis.value("path").orElse("");
            if (diagnosis.is("storage/corrupt-file") || diagnosis.is("storage/truncated-file")) {
                shortFile(diagnosis, table, path);
            } else if (hudi != null && diagnosis.is("storage/file-vanished")) {
                cleaned(diagnosis, table, hudi, path);
            } else if (hudi != null && diagnosis.is("config/table-not-found") && hudi.propertiesDamage() != null) {
                diagnosis.values.remove("path");
                diagnosis.become(
                        "config/missing-table-properties",
                        Confidence.CONFIRMED,
                        "Hudi says that there is no table, but the .hoodie folder is there, and its hoodie.properties is not whole.");
            } else if (diagnosis.is("config/table-version") && table.version() != null) {
                diagnosis.values.putIfAbsent("version", table.version().toString());
            }
        });
    }

    private static void tail(Diagnosis diagnosis, String bytes) {
        int[] tail =
                Arrays.stream(bytes.split(", ", -1)).mapToInt(Integer::parseInt).toArray();
        boolean text =
                Arrays.stream(tail).allMatch(next -> (next >= ' ' && next <= '~') || next == '\n' || next == '\r');
        String shown = Arrays.stream(tail)
                .mapToObj(next -> next < ' ' ? "\\n" : Character.toString(next))
                .collect(Collectors.joining());
        diagnosis.values.put("tail", text ? "the text \"" + shown + "\"" : "the bytes " + bytes);
        diagnosis.values.put(
                "tailMeaning",
                text
                        ? "Text there suggests another kind of file, though a Parquet file that was cut inside a string ends so too."
                        : "If it was cut, one such file points to a writer that died, and many at once to the store's rename or commit step.");
    }

    private static void shortFile(Diagnosis diagnosis, Table table, String path) {
        table.layout().truncated().examples().stream()
                .filter(file -> isSame(file, path) && file.expectedBytes() != null)
                .findFirst()
                .ifPresent(file -> {
                    String expected = Words.number((double) Objects.requireNonNull(file.expectedBytes()));
                    String actual = Words.number((double) file.foundBytes());
                    diagnosis.values.put("expected", expected);
                    diagnosis.values.put("actual", actual);
                    diagnosis.become(
                            "storage/truncated-file",
                            Confidence.CONFIRMED,
                            "Its commit recorded " + expected + " bytes and storage holds " + actual
                                    + ". The writer had finished the file, so this points to the store's upload or rename step, or to a later overwrite.");
                    diagnosis.citations.add(
                            new Citation(table.source(), file.path(), actual + " of " + expected + " bytes"));
                });
    }

    private static boolean isSame(FaultyFile file, String path) {
        return path.endsWith("/" + file.path().substring(file.path().lastIndexOf('/') + 1));
    }

    private static void cleaned(Diagnosis diagnosis, Table table, HudiTable hudi, String path) {
        String written = diagnosis.value("instant").filter(path::contains).orElse("");
        boolean stillNeeded = table.layout().missing().examples().stream().anyMatch(file -> isSame(file, path));
        long readFromMs =
                diagnosis.scene.run().map(run -> run.coverage().fromMs()).orElse(0L);
        Optional<HudiInstant> clean = hudi.timeline().completed(Action.CLEAN::equals).stream()
                .filter(instant ->
                        instant.finished() == null || instant.finished().toEpochMilli() >= readFromMs)
                .filter(instant -> passes(instant, written))
                .findFirst();
        if (!written.isEmpty() && !stillNeeded && clean.isPresent()) {
            diagnosis.become(
                    "query/cleaned-files",
                    Confidence.LIKELY,
                    "The file was written by " + written + ", and the clean "
                            + clean.get().time() + " removed versions of that age while the read still needed them.");
            diagnosis.citations.add(
                    new Citation(table.source(), clean.get().time(), clean.get().file()));
        }
    }

    private static boolean passes(HudiInstant instant, String written) {
        HudiInstant.Clean clean = instant.clean();
        if (clean == null || clean.files() == 0) {
            return false;
        }
        String kept = clean.earliestRetained();
        return (kept == null || kept.isEmpty() ? instant.time() : kept).compareTo(written) > 0;
    }
}

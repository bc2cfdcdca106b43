package dev.lakedoctor.table.layout;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.FaultyFile;
import dev.lakedoctor.core.facts.table.layout.FaultyFiles;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableRule;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A rule that compares a table's live files with what storage has. */
abstract class FaultyFilesRule extends TableRule {
    static final Outcome NO_RECORD = Outcome.notChecked("a table format: a plain folder keeps no record of its files");

    private static final int MOST_NAMED = 3;
    private static final int MOST_CITED = 5;

    FaultyFilesRule(String name) {
        super(name);
    }

    /** The outcome where no file is faulty, which is clear only if storage was compared. */
    static Outcome noneFound(Layout layout, String clear) {
        return layout.needsToCompareWithStorage().map(Outcome::notChecked).orElseGet(() -> Outcome.clear(clear));
    }

    /** The outcome of a check that rests on footers alone, and found nothing. */
    static Outcome footers(Layout layout) {
        Long read = layout.footersRead();
        if (read == null) {
            return Outcome.notChecked("the option to check the footer of every Parquet file (--verify-files)");
        }
        Optional<String> unseen = layout.needs(LayoutPart.PRESENCE);
        if (unseen.isPresent()) {
            return Outcome.notChecked(unseen.get());
        }
        return read == 0
                ? Outcome.notChecked("Parquet data files, the only kind whose footers are read")
                : Outcome.clear("read " + Words.count(read, "Parquet footer"));
    }

    /** Such as "a, b, c and 17 more". */
    static String names(FaultyFiles files) {
        List<String> named = files.examples().stream()
                .limit(MOST_NAMED)
                .map(FaultyFile::path)
                .toList();
        long more = files.count() - named.size();
        return more == 0
                ? Words.list(named, MOST_NAMED)
                : String.join(", ", named) + " and " + Words.number((double) more) + " more";
    }

    /** A sentence that names the files, after a space; nothing for a single file. */
    static String inAll(FaultyFiles files) {
        return files.count() == 1 ? "" : " In all: " + names(files) + ".";
    }

    static void cite(Draft draft, Table table, FaultyFiles files, Function<FaultyFile, String> excerpt) {
        files.examples().stream()
                .limit(MOST_CITED)
                .forEach(file -> draft.cite(table.source(), file.path(), excerpt.apply(file)));
    }
}

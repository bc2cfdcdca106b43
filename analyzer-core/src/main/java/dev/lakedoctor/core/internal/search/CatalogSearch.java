package dev.lakedoctor.core.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.catalog.CatalogEntry;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.render.CatalogPages;
import dev.lakedoctor.core.report.Finding;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds entries by an id, by a few words, or by an error message with the user's own names in it. */
public final class CatalogSearch {
    private static final Pattern ID_OR_KEY = Pattern.compile("(?is)(?:[\\w-]++/[\\w-]*+|unclassified)(?:@.*+)?");
    private static final int LONGEST_QUERY = 100_000;
    private static final int MOST_OTHERS = 5;

    private final Analyzer analyzer;
    private final List<String> ids = Catalog.ids();

    public CatalogSearch(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** What an analysis of the query finds, and then the entries whose words fit it best. An empty query finds all. */
    public List<CatalogEntry> find(String query) {
        if (query.length() > LONGEST_QUERY) {
            throw new BadInputException("The text is too long to search for. Analyse it instead.");
        }
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        List<String> named = wanted.isEmpty() || ID_OR_KEY.matcher(wanted).matches()
                ? ids.stream()
                        .filter(id -> id.startsWith(wanted.replaceFirst("(?s)@.*", "")))
                        .toList()
                : List.of();
        Stream<String> found =
                named.isEmpty() ? Stream.concat(diagnosed(query), WordIndex.best(query).stream()) : named.stream();
        return found.distinct().map(Catalog::entry).toList();
    }

    /**
     * The entry for an id or a finding's key, as text. For anything else, the entry that fits best and the ids of the next.
     *
     * @throws BadInputException if there is no such id, or nothing fits
     */
    public String explain(String given) {
        if (given.isBlank() || ID_OR_KEY.matcher(given.strip()).matches()) {
            return CatalogPages.text(Catalog.lookUp(given));
        }
        List<CatalogEntry> found = find(given);
        if (found.isEmpty()) {
            throw new BadInputException(
                    "No entry of the catalog fits that text. The catalog (`lakedoctor explain`) lists them all.");
        }
        String best = CatalogPages.text(found.get(0));
        List<CatalogEntry> others = found.stream().skip(1).limit(MOST_OTHERS).toList();
        return others.isEmpty() ? best : best + "\nOther entries that fit:\n" + CatalogPages.titles(others);
    }

    private Stream<String> diagnosed(String query) {
        Evidence text = Evidence.stream("query", new ByteArrayInputStream(query.getBytes(UTF_8)));
        try {
            return analyzer.analyze(List.of(text), Options.defaults()).findings().stream()
                    .map(Finding::id)
                    .filter(id -> !id.equals("unclassified") && ids.contains(id));
        } catch (BadInputException notEvidence) {
            return Stream.empty();
        }
    }
}

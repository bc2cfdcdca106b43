package dev.lakedoctor.web.catalog;

import dev.lakedoctor.core.catalog.CatalogEntry;
import dev.lakedoctor.core.catalog.Phrases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds entries by a few words, by a piece of an error message, or by a whole one with the user's own names in it. */
final class CatalogSearch {
    private CatalogSearch() {}

    /** The best fits first. An empty query finds all. */
    static List<CatalogEntry> in(List<CatalogEntry> entries, String query) {
        String wanted = Phrases.plain(query);
        List<Predicate<CatalogEntry>> fits = List.of(
                entry -> holds(Stream.of(entry.id(), entry.title()), wanted),
                entry -> entry.signatures().stream().anyMatch(signature -> Phrases.anyIn(signature.says(), wanted)),
                entry -> holds(entry.examples().stream(), wanted),
                entry -> holds(entry.signatures().stream().flatMap(signature -> signature.says().stream()), wanted),
                entry -> holds(Stream.concat(Stream.of(entry.explanation()), entry.remedies().stream()), wanted));
        Map<String, CatalogEntry> found = new LinkedHashMap<>();
        fits.forEach(fit -> entries.stream().filter(fit).forEach(entry -> found.putIfAbsent(entry.id(), entry)));
        return List.copyOf(found.values());
    }

    private static boolean holds(Stream<String> texts, String wanted) {
        return texts.anyMatch(text -> Phrases.plain(text).contains(wanted));
    }
}

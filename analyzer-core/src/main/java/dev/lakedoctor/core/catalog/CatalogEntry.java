package dev.lakedoctor.core.catalog;

import dev.lakedoctor.core.report.Category;
import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Retry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one finding id, whatever the job. The fields from {@code headline} on are those of a failure.
 *
 * @param remedies what to do in general, in order; if there are none, the fixes in words
 * @param examples how it shows: a line of an error, or a finding's title; if there are none, those of the signatures
 * @param headline the {@linkplain Template template} of a finding's title
 * @param values for each name in the templates, regular expressions whose first group finds it in the error's messages
 * @param landed whether the data is in the table, where the cause alone says so
 * @param retry what comes of running the job again unchanged
 * @param yieldsTo the ids of which this one is a mere effect, if the evidence shows them earlier; or {@code any}
 */
public record CatalogEntry(
        String id,
        String title,
        Category category,
        String explanation,
        List<String> remedies,
        List<String> examples,
        @Nullable String headline,
        List<Signature> signatures,
        Map<String, List<String>> values,
        @Nullable DataLanded landed,
        @Nullable Retry retry,
        List<String> yieldsTo,
        List<Fix> fixes) {

    public CatalogEntry {
        remedies = remedies.isEmpty()
                ? fixes.stream()
                        .flatMap(fix -> fix.inGeneral().stream())
                        .distinct()
                        .toList()
                : remedies;
        examples =
                examples.isEmpty() ? signatures.stream().map(Signature::shows).toList() : examples;
    }
}

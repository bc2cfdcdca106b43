package dev.lakedoctor.core.catalog;

import dev.lakedoctor.core.report.Category;
import java.util.List;

/**
 * What is known of one finding id, whatever the job.
 *
 * @param remedies what to do in general, in order
 * @param examples how it shows: a line of an error, or a finding's title
 */
public record CatalogEntry(
        String id, String title, Category category, String explanation, List<String> remedies, List<String> examples) {}

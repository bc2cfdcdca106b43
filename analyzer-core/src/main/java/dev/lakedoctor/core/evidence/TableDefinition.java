package dev.lakedoctor.core.evidence;

import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.internal.masking.Secrets;
import java.util.List;
import java.util.Map;

/**
 * All that a table catalog says of the table that is being read. Readers compare it with storage. Only {@code table}
 * becomes a fact: the rest is neither masked nor bounded.
 *
 * @param columns the top-level ones and the partition columns, each with its Hive type, or "" where it has none
 * @param partitions the values of each, where the table's format compares them with storage
 */
public record TableDefinition(
        CatalogTable table,
        Map<String, String> parameters,
        String inputFormat,
        Map<String, String> columns,
        List<List<String>> partitions) {

    /** Whether a path is the table's folder or its metadata file, whatever the scheme. */
    public boolean isAt(String path) {
        String place = withoutScheme(Secrets.mask(path));
        String file = table.metadataFile();
        return place.equals(withoutScheme(table.location()))
                || (file != null && place.length() > 1 && (withoutScheme(file) + "/").startsWith(place + "/"));
    }

    /** A text that differs whenever anything here does. */
    public String state() {
        return List.of(
                        table,
                        parameters,
                        inputFormat,
                        columns,
                        partitions.stream().map(List::toString).sorted().toList())
                .toString();
    }

    private static String withoutScheme(String path) {
        return path.substring(path.startsWith("/") ? 0 : path.indexOf(':') + 1);
    }
}

package dev.lakedoctor.table.catalog;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection to a table catalog. It has no way to write, on purpose. A listing is whole, or it throws. */
public interface CatalogClient extends Closeable {

    /** The table or view, or nothing if the catalog answers that it has none of this name. */
    Optional<Entry> table(TableName name) throws IOException;

    /** Every table and view of a namespace, by name. The entry is null where a listing gives only names. */
    Map<String, @Nullable Entry> tables(List<String> namespace) throws IOException;

    /** The values of each of a table's partitions. */
    List<List<String>> partitions(TableName name) throws IOException;

    /** One type of catalog. It is found through {@link java.util.ServiceLoader}, and only connecting loads its library. */
    interface Connector {
        /** The value of the setting {@code type}. */
        String type();

        /** What is wrong with the settings, to follow "The catalog NAME ". */
        Optional<String> fault(TableCatalogSettings settings);

        CatalogClient connect(TableCatalogSettings settings) throws IOException;
    }

    /**
     * A table in the terms of a Hive Metastore, which Glue shares.
     *
     * @param type such as {@code EXTERNAL_TABLE} or {@code VIRTUAL_VIEW}. It and the other texts are "" where unknown
     * @param columns those of the storage descriptor and the partition columns, each with its type
     */
    record Entry(
            TableName name,
            String type,
            String location,
            String inputFormat,
            Map<String, String> parameters,
            Map<String, String> serdeParameters,
            Map<String, String> columns,
            boolean partitioned,
            boolean bucketed) {}

    /** The one level of a namespace, for a catalog that has no nested ones. */
    static String database(List<String> namespace) throws IOException {
        if (namespace.size() != 1) {
            throw new IOException("it has no nested namespaces, so " + TableName.join(namespace)
                    + " cannot be a database. Leave the catalog's own name out of the table's");
        }
        return namespace.get(0);
    }
}

package dev.lakedoctor.core.facts.table;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a table catalog, such as a Hive Metastore, names a table, and where it says that the table is.
 *
 * @param catalog the operator's name for the catalog
 * @param sparkCatalog what Spark sessions call the catalog when they reach its Iceberg tables
 * @param parts the database, or each level of the namespace, and then the table
 * @param metadataFile the file that the catalog names as current, for a format that commits through its catalog
 * @param provider the format that Spark reads it with, in lower case, where the catalog records one
 * @param heldData whether the catalog's statistics show that it once had data
 */
public record CatalogTable(
        String catalog,
        String sparkCatalog,
        List<String> parts,
        String location,
        @Nullable String metadataFile,
        @Nullable String provider,
        boolean bucketed,
        boolean heldData) {

    public CatalogTable {
        parts = parts.stream().map(Secrets::mask).toList();
        location = Secrets.mask(location);
        metadataFile = metadataFile == null ? null : Secrets.mask(metadataFile);
    }

    /** The parts of its name with dots between them, for sentences. */
    public String qualifiedName() {
        return String.join(".", parts);
    }

    /** Its name in Spark SQL, without the catalog. */
    public String sqlName() {
        return parts.stream().map(part -> "`" + part.replace("`", "``") + "`").collect(Collectors.joining("."));
    }
}

package dev.lakedoctor.table.catalog.glue;

import dev.lakedoctor.table.catalog.CatalogClient;
import dev.lakedoctor.table.catalog.TableCatalogSettings;
import java.util.Optional;

/** The AWS Glue Data Catalog. */
public final class GlueConnector implements CatalogClient.Connector {

    @Override
    public String type() {
        return "glue";
    }

    @Override
    public Optional<String> fault(TableCatalogSettings settings) {
        if (settings.region() == null) {
            return Optional.of("needs a region, such as eu-west-1");
        }
        if (settings.uri() != null && !settings.hasWebUri()) {
            return Optional.of("needs no uri, or one that starts with https:// or http://");
        }
        return (settings.accessKeyId() == null) == (settings.secretAccessKey() == null)
                ? Optional.empty()
                : Optional.of("needs both access-key-id and secret-access-key, or neither");
    }

    @Override
    public CatalogClient connect(TableCatalogSettings settings) {
        return GlueCatalogClient.connect(settings);
    }
}

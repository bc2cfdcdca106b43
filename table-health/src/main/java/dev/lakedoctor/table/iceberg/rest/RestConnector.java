package dev.lakedoctor.table.iceberg.rest;

import dev.lakedoctor.table.catalog.CatalogClient;
import dev.lakedoctor.table.catalog.TableCatalogSettings;
import java.io.IOException;
import java.util.Optional;

/** A catalog that speaks Iceberg's REST protocol. */
public final class RestConnector implements CatalogClient.Connector {

    @Override
    public String type() {
        return "rest";
    }

    @Override
    public Optional<String> fault(TableCatalogSettings settings) {
        if (!settings.hasWebUri()) {
            return Optional.of("needs a uri that starts with https:// or http://");
        }
        return settings.signingName() != null && settings.region() == null
                ? Optional.of("needs a region to sign its requests for")
                : Optional.empty();
    }

    @Override
    public CatalogClient connect(TableCatalogSettings settings) throws IOException {
        return RestCatalogClient.connect(settings);
    }
}

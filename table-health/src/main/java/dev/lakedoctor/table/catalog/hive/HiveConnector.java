package dev.lakedoctor.table.catalog.hive;

import dev.lakedoctor.table.catalog.CatalogClient;
import dev.lakedoctor.table.catalog.TableCatalogSettings;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Hive Metastore, over Thrift. */
public final class HiveConnector implements CatalogClient.Connector {

    @Override
    public String type() {
        return "hive";
    }

    @Override
    public Optional<String> fault(TableCatalogSettings settings) {
        return servers(settings).stream()
                        .allMatch(uri -> uri.matches("thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}/?"))
                ? Optional.empty()
                : Optional.of("needs a uri such as thrift://metastore:9083, or several with commas between them");
    }

    /** Takes the first server that answers. */
    @Override
    public CatalogClient connect(TableCatalogSettings settings) throws IOException {
        IOException last = new IOException("it has no server");
        for (String server : servers(settings)) {
            try {
                return MetastoreClient.connect(URI.create(server), settings);
            } catch (IOException failure) {
                last = failure;
            }
        }
        throw last;
    }

    private static List<String> servers(TableCatalogSettings settings) {
        return Stream.of(String.valueOf(settings.uri()).split(",", -1))
                .map(String::strip)
                .toList();
    }
}

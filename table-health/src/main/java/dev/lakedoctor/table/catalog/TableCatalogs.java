package dev.lakedoctor.table.catalog;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The table catalogs that the operator has configured, by name. Nothing connects until one is asked. */
public final class TableCatalogs {
    private final Map<String, TableCatalog> byName = new TreeMap<>();

    /** Refuses settings that cannot work, with a {@link BadInputException}. */
    public TableCatalogs(Map<String, TableCatalogSettings> configured) {
        Map<String, CatalogClient.Connector> connectors = new TreeMap<>();
        ServiceLoader.load(CatalogClient.Connector.class).forEach(each -> connectors.put(each.type(), each));
        configured.forEach((name, settings) -> {
            CatalogClient.Connector connector =
                    connectors.get(String.valueOf(settings.type()).toLowerCase(Locale.ROOT));
            if (connector == null) {
                throw refusal(name, "needs a type, which is one of " + String.join(", ", connectors.keySet()));
            }
            if (!name.matches("[\\w-]{1,100}")) {
                throw refusal(name, "needs a name of at most 100 letters, digits, hyphens and underscores");
            }
            if (settings.patience().toMillis() < 1 || settings.patience().toHours() > 0) {
                throw refusal(name, "needs a timeout above 0 and under an hour");
            }
            connector.fault(settings).ifPresent(fault -> {
                throw refusal(name, fault);
            });
            byName.put(name, new TableCatalog(name, connector, settings));
        });
    }

    public List<TableCatalog> all() {
        return List.copyOf(byName.values());
    }

    public TableCatalog named(String name) {
        TableCatalog catalog = byName.get(name);
        if (catalog == null) {
            throw new BadInputException("No catalog is named " + Words.clip(name, 100) + ". "
                    + (byName.isEmpty()
                            ? "None is configured: name one under lakedoctor.catalogs in the file of settings (--config)."
                            : "The configuration names " + Words.list(List.copyOf(byName.keySet()), 20) + "."));
        }
        return catalog;
    }

    private static BadInputException refusal(String name, String fault) {
        return new BadInputException("The catalog " + name + " " + fault + ".");
    }
}

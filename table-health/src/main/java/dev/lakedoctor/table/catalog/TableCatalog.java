package dev.lakedoctor.table.catalog;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One catalog of tables, such as a Hive Metastore. Each call makes its own connection, so it is safe to share between
 * threads. Every failure is a {@link BadInputException} that names the catalog.
 */
public final class TableCatalog {
    private static final int MOST_CAUSES = 10;

    private final String name;
    private final CatalogClient.Connector connector;
    private final TableCatalogSettings settings;

    TableCatalog(String name, CatalogClient.Connector connector, TableCatalogSettings settings) {
        this.name = name;
        this.connector = connector;
        this.settings = settings;
    }

    public String name() {
        return name;
    }

    public String type() {
        return connector.type();
    }

    /** Asks where a table is. This is the one step from a name to something that can be read. */
    public ResolvedTable resolve(TableName table) {
        return ask(table.toString(), client -> {
            CatalogClient.Entry found = client.table(table)
                    .orElseThrow(() -> new BadInputException("The catalog " + name + " has no table " + table + "."));
            MetastoreEntry entry = new MetastoreEntry(found);
            entry.unsupported().ifPresent(reason -> {
                throw new BadInputException(table + " " + reason + ".");
            });
            List<List<String>> partitions = entry.needsPartitions() ? client.partitions(table) : List.of();
            return new ResolvedTable(
                    this,
                    found.name(),
                    entry,
                    entry.define(name, Objects.requireNonNullElse(settings.sparkCatalog(), name), partitions));
        });
    }

    /**
     * How a namespace differs from what is known of it. It throws rather than judge by a part of the namespace. Pages
     * can shift and permissions can hide a name, so a table counts as dropped only once the catalog says so of it.
     */
    public Changes changes(List<String> namespace, Set<TableName> known) {
        return ask(TableName.join(namespace), client -> {
            Map<String, CatalogClient.@Nullable Entry> listed = new TreeMap<>(client.tables(namespace));
            List<Listed> added = new ArrayList<>();
            for (Map.Entry<String, CatalogClient.@Nullable Entry> table : listed.entrySet()) {
                TableName found = new TableName(namespace, table.getKey());
                if (!known.contains(found)) {
                    added.add(describe(client, found, table.getValue()));
                }
            }
            List<TableName> dropped = new ArrayList<>();
            for (TableName table : known) {
                if (!listed.containsKey(table.table()) && isDropped(client, table)) {
                    dropped.add(table);
                }
            }
            return new Changes(added, dropped);
        });
    }

    private static boolean isDropped(CatalogClient client, TableName table) throws IOException {
        try {
            return client.table(table).isEmpty();
        } catch (RefusedTableException refused) {
            return false;
        }
    }

    /** One table that may not be loaded must not hide the others, and is still known to exist. */
    private Listed describe(CatalogClient client, TableName table, CatalogClient.@Nullable Entry known)
            throws IOException {
        Optional<MetastoreEntry> entry;
        try {
            entry = (known == null ? client.table(table) : Optional.of(known)).map(MetastoreEntry::new);
        } catch (RefusedTableException refused) {
            return new Listed(table, null, "could not be loaded: " + cause(refused));
        }
        if (entry.isEmpty()) {
            return new Listed(table, null, "is listed, and the catalog does not have it");
        }
        return entry.get()
                .unsupported()
                .map(reason -> new Listed(table, null, Secrets.mask(reason)))
                .orElseGet(() -> new Listed(table, entry.get().folder(), null));
    }

    private <T> T ask(String subject, Question<T> question) {
        if (settings.lacksSecret()) {
            throw new BadInputException("The catalog " + name + " cannot be asked, since its sign-in is taken from an"
                    + " environment variable that is not set.");
        }
        try (CatalogClient client = connector.connect(settings)) {
            return question.of(client);
        } catch (BadInputException answered) {
            throw answered;
        } catch (IOException | RuntimeException failure) {
            throw new BadInputException(
                    "The catalog " + name + " could not be asked for " + subject + ": " + cause(failure) + ".");
        }
    }

    /** The outermost message, and the innermost where it adds something, on one line and with no secret. */
    private String cause(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; depth < MOST_CAUSES && root.getCause() != null; depth++) {
            root = Objects.requireNonNull(root.getCause());
        }
        String outer = message(failure);
        String text = outer.contains(message(root)) ? outer : outer + " (" + message(root) + ")";
        for (String secret : settings.secrets()) {
            text = text.replace(secret, Secrets.MASK);
        }
        return Words.clip(Secrets.mask(text).replaceAll("\\s+", " "), 600);
    }

    private static String message(Throwable failure) {
        String message = Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName())
                .strip();
        return message.endsWith(".") ? message.substring(0, message.length() - 1) : message;
    }

    /** The tables and views that were not known, by name, and the known tables that the catalog no longer has. */
    public record Changes(List<Listed> added, List<TableName> dropped) {}

    /**
     * A table in a listing.
     *
     * @param location absent where it cannot be read
     * @param obstacle why it cannot be read, to follow its name
     */
    public record Listed(
            TableName name,
            @Nullable String location,
            @Nullable String obstacle) {}

    private interface Question<T> {
        T of(CatalogClient client) throws IOException;
    }
}

package dev.lakedoctor.web.tables;

import dev.lakedoctor.web.database.Database;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/**
 * At each start, registers the configuration's tables. One that is no longer named there is paused and handed to
 * the API, so that a slip in a file loses no history.
 */
@Component
final class DeclaredTables implements InitializingBean {
    private final Declarations declarations;
    private final TableRegistry registry;
    private final Tables tables;
    private final Database database;

    DeclaredTables(Declarations declarations, TableRegistry registry, Tables tables, Database database) {
        this.declarations = declarations;
        this.registry = registry;
        this.tables = tables;
        this.database = database;
    }

    @Override
    public void afterPropertiesSet() {
        Set<UUID> named = new HashSet<>();
        for (Declaration table : declarations.tables()) {
            Optional<UUID> added = registry.add(table.request(table.paused()));
            UUID id = added.or(() -> tables.at(table.path())).orElseThrow();
            if (added.isEmpty()) {
                // A pause made through the API outlasts a restart; the pause of a table that was dropped does not.
                boolean returns = !tables.get(id).declared() && table.paused() == null;
                registry.change(id, table.request(returns ? Boolean.FALSE : table.paused()));
            }
            database.update("update tables set declared = true where id = ?", id);
            named.add(id);
        }
        database.ids("select id from tables where declared").stream()
                .filter(id -> !named.contains(id))
                .forEach(id -> database.update("update tables set declared = false, paused = true where id = ?", id));
    }

    @ConfigurationProperties("lakedoctor")
    record Declarations(@DefaultValue List<Declaration> tables) {}

    record Declaration(
            @DefaultValue("") String path,
            @DefaultValue("") String name,
            @DefaultValue("") String schedule,
            @Nullable Boolean paused,
            @DefaultValue Map<String, String> writerProperties,
            @DefaultValue Map<String, Double> thresholds) {
        TableRequest request(@Nullable Boolean pause) {
            return new TableRequest(path, name, schedule, pause, writerProperties, thresholds, null, null);
        }
    }
}

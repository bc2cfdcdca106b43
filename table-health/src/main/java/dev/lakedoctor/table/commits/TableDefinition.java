package dev.lakedoctor.table.commits;

import dev.lakedoctor.core.facts.table.layout.TableChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A table's schema, partitioning and settings at one time. A part that is not known is null, and is not compared.
 *
 * @param columns by what identifies a column when it is renamed: its id or physical name, or else its name
 */
public record TableDefinition(
        @Nullable Map<String, Column> columns,
        @Nullable String partitioning,
        @Nullable String key,
        @Nullable String formatVersion,
        @Nullable Map<String, String> settings) {
    public static final TableDefinition UNKNOWN = new TableDefinition(null, null, null, null, null);

    /** How deep nested fields are followed. */
    public static final int DEEPEST_FIELD = 20;

    /**
     * A column or a nested field.
     *
     * @param parent the key of the column that holds it; empty at the top
     * @param name with a dot before each nested field
     * @param type without the fields of a struct, list or map, which are columns of their own
     */
    public record Column(String parent, String name, String type) {
        private String ownName(Map<String, Column> columns) {
            Column holder = columns.get(parent);
            return holder == null ? name : name.substring(holder.name.length());
        }
    }

    public static TableDefinition ofColumns(Map<String, Column> columns) {
        return new TableDefinition(columns, null, null, null, null);
    }

    /** The same, with its columns identified by name, for a commit that writes them all anew under other ids. */
    public TableDefinition byName() {
        if (columns == null) {
            return this;
        }
        Map<String, Column> named = new LinkedHashMap<>();
        for (Column column : columns.values()) {
            Column holder = columns.get(column.parent());
            named.put(column.name(), new Column(holder == null ? "" : holder.name(), column.name(), column.type()));
        }
        return new TableDefinition(named, partitioning, key, formatVersion, settings);
    }

    public List<TableChange> changesTo(TableDefinition next) {
        List<TableChange> changes = new ArrayList<>();
        if (columns != null && next.columns != null) {
            compareColumns(columns, next.columns, changes);
        }
        compare(TableChange.Kind.PARTITIONING, partitioning, next.partitioning, changes);
        compare(TableChange.Kind.KEY, key, next.key, changes);
        compare(TableChange.Kind.FORMAT_VERSION, formatVersion, next.formatVersion, changes);
        if (settings != null && next.settings != null) {
            Set<String> names = new TreeSet<>(settings.keySet());
            names.addAll(next.settings.keySet());
            for (String name : names) {
                if (!Objects.equals(settings.get(name), next.settings.get(name))) {
                    changes.add(new TableChange(
                            TableChange.Kind.SETTING, name, settings.get(name), next.settings.get(name)));
                }
            }
        }
        return changes;
    }

    /** The fields of a column that was added or dropped are not listed beside it. */
    private static void compareColumns(
            Map<String, Column> before, Map<String, Column> after, List<TableChange> changes) {
        before.forEach((id, old) -> {
            Column now = after.get(id);
            if (now == null) {
                if (old.parent().isEmpty() || after.containsKey(old.parent())) {
                    changes.add(new TableChange(TableChange.Kind.COLUMN_DROPPED, old.name(), old.type(), null));
                }
                return;
            }
            if (!old.type().equals(now.type())) {
                changes.add(new TableChange(TableChange.Kind.COLUMN_RETYPED, now.name(), old.type(), now.type()));
            }
            if (!old.ownName(before).equals(now.ownName(after))) {
                changes.add(new TableChange(TableChange.Kind.COLUMN_RENAMED, now.name(), old.name(), now.name()));
            }
        });
        after.forEach((id, now) -> {
            if (!before.containsKey(id) && (now.parent().isEmpty() || before.containsKey(now.parent()))) {
                changes.add(new TableChange(TableChange.Kind.COLUMN_ADDED, now.name(), null, now.type()));
            }
        });
    }

    /** Adds a change of a part that is known on both sides. An empty text stands for none. */
    public static void compare(
            TableChange.Kind kind, @Nullable String before, @Nullable String after, List<TableChange> changes) {
        if (before != null && after != null && !before.equals(after)) {
            changes.add(new TableChange(kind, "", before.isEmpty() ? null : before, after.isEmpty() ? null : after));
        }
    }
}

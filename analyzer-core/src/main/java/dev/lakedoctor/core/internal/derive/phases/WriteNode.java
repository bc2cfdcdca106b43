package dev.lakedoctor.core.internal.derive.phases;

import dev.lakedoctor.core.facts.run.PlanNode;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.internal.plugin.LakehouseFormat;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.core.internal.settings.SparkKeys;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The node at the top of a plan that writes, and what its arguments say. */
public record WriteNode(
        PlanNode node,
        String kind,
        @Nullable String format,
        @Nullable String table,
        @Nullable String path,
        Map<String, String> options) {
    private static final String EXECUTE = "Execute ";
    /** The kind of a node whose save mode decides what it does. */
    public static final String BY_MODE = "by-mode";

    private static final String ROW_LEVEL = "row-level";
    private static final String SAVE = "SaveIntoDataSourceCommand";
    private static final String FILES = "InsertIntoHadoopFsRelationCommand";

    /** By a part of the node's name, which vendors and versions add to. */
    private static final PhraseTable<String> KINDS = new PhraseTable<String>()
            .add("append", "AppendData", "WriteToDataSourceV2")
            .add("overwrite-by-filter", "OverwriteByExpression")
            .add("dynamic-overwrite", "OverwritePartitionsDynamic")
            .add("replace", "ReplaceTableAsSelect")
            .add("create", "TableAsSelect")
            .add("merge", "MergeInto")
            .add("delete", "DeleteFromTable")
            .add(ROW_LEVEL, "ReplaceData", "WriteDelta")
            .add(BY_MODE, "SaveAsV1TableCommand", "InsertInto", SAVE);

    private static final PhraseTable<String> FORMATS = new PhraseTable<String>()
            .add("jdbc", "Jdbc")
            .add("kafka", "Kafka")
            .add("parquet", ", Parquet, ")
            .add("orc", ", ORC, ")
            .add("csv", ", CSV, ")
            .add("json", ", JSON, ")
            .add("avro", ", Avro, ")
            .add("text", ", Text, ");

    /** Hive's commands have no save mode. They print whether they overwrite, then for a table one more flag, then the columns. */
    private static final Pattern HIVE_OVERWRITE = Pattern.compile("(?<!true|false), true, (?:(?:true|false), )?\\[");

    private static final List<String> NO_TABLE =
            List.of(".noop.", ".MemoryStreamingWrite", ".ConsoleWrite", ".ForeachWrite");

    /** Null for a query that writes nothing, or only to memory, the console or the user's own code. */
    static @Nullable WriteNode of(Query query) {
        for (PlanNode node : query.plan()) {
            if (!isWrapper(node.name())) {
                String kind = kindOf(node.name(), node.text());
                return kind == null ? null : read(query, node, kind);
            }
        }
        return null;
    }

    /** Whether an operator of this name only holds the one at the top of a plan. */
    public static boolean isWrapper(String name) {
        return name.equals("AdaptiveSparkPlan") || name.equals("ResultQueryStage");
    }

    /** The kind of write that the operator at the top of a plan does, or null if it does none. */
    public static @Nullable String kindOf(String name, String text) {
        String kind = kindOf(name);
        return kind == null || NO_TABLE.stream().anyMatch(text::contains) ? null : kind;
    }

    boolean isDataSourceV2() {
        return !node.name().startsWith(EXECUTE);
    }

    private static WriteNode read(Query query, PlanNode node, String kind) {
        String name = node.name().startsWith(EXECUTE) ? node.name().substring(EXECUTE.length()) : node.name();
        String arguments = PlanText.arguments(query.planDescription(), name);
        if (arguments.isEmpty()) {
            arguments = node.text()
                    .substring(Math.min(node.text().length(), node.name().length()))
                    .strip();
        }
        Map<String, String> options = name.equals(SAVE) ? PlanText.options(arguments) : Map.of();
        // The options of a save can name any class, so only its source counts.
        String source = name.equals(SAVE) ? String.valueOf(PlanText.after(arguments, "", ",")) : arguments;
        String resolved =
                kind.equals(ROW_LEVEL) ? rowLevelKind(query) : kind.equals(BY_MODE) ? mode(query, arguments) : kind;
        String table =
                name.equals(SAVE) ? options.getOrDefault("dbtable", options.get("topic")) : tableIn(name, arguments);
        String path = name.equals(SAVE)
                ? options.get("path")
                : name.equals(FILES)
                        ? PlanText.after(arguments, "", ",")
                        : PlanText.after(arguments, " path -> ", ",)");
        for (LakehouseFormat format : LakehouseFormats.all()) {
            if (format.part(PlanReader.class) instanceof PlanReader reader && reader.writes(query, name, source)) {
                return reader.complete(
                        new WriteNode(node, resolved, format.name(), table, path, options), query, arguments);
            }
        }
        return new WriteNode(node, resolved, FORMATS.first(source), table, path, options);
    }

    /** The same write, as its format reads it. */
    public WriteNode with(String ownKind, @Nullable String ownTable, @Nullable String ownPath) {
        return new WriteNode(node, ownKind, format, ownTable, ownPath == null ? path : ownPath, options);
    }

    private static @Nullable String kindOf(String name) {
        for (PlanReader reader : LakehouseFormats.parts(PlanReader.class)) {
            String kind = reader.writeKind(name);
            if (kind != null) {
                return kind;
            }
        }
        return KINDS.first(name);
    }

    private static String mode(Query query, String arguments) {
        boolean hasSaveMode = PlanText.hasAny(arguments, List.of(", Append", ", ErrorIfExists", ", Ignore"));
        boolean overwrites = arguments.contains(", Overwrite")
                || (arguments.endsWith(", true") && !arguments.contains(", Append"))
                || (!hasSaveMode && HIVE_OVERWRITE.matcher(arguments).find());
        if (!overwrites) {
            return arguments.contains(", ErrorIfExists") || arguments.contains(", Ignore") ? "create" : "append";
        }
        String overwriteMode = query.modifiedSettings().getOrDefault(SparkKeys.PARTITION_OVERWRITE_MODE, "");
        boolean dynamic = overwriteMode.equalsIgnoreCase("dynamic")
                || arguments.toLowerCase(Locale.ROOT).contains("partitionoverwritemode=dynamic");
        return dynamic ? "dynamic-overwrite" : "overwrite";
    }

    /** Spark rewrites all three statements to the same two nodes, and only the operators beneath tell them apart. */
    private static String rowLevelKind(Query query) {
        String verb = query.description().strip().toLowerCase(Locale.ROOT);
        for (String kind : List.of("merge", "update", "delete")) {
            if (verb.startsWith(kind + " ") && !verb.startsWith(kind + " at ")) {
                return kind;
            }
        }
        String kind = ROW_LEVEL;
        for (PlanNode node : query.plan()) {
            String text = node.text();
            if (node.name().equals("MergeRows")) {
                return "merge";
            }
            if (kind.equals("update")) {
                continue;
            }
            if (node.name().equals("Expand") || text.contains("[2 AS __row_operation")) {
                kind = "update";
            } else if (node.name().equals("Project") && (text.contains("if (") || text.contains("CASE WHEN"))) {
                kind = "update";
            } else if (text.contains("[1 AS __row_operation")
                    || (text.startsWith("Filter NOT") && text.contains("<=>"))) {
                kind = "delete";
            }
        }
        return kind;
    }

    /** The table that the arguments of a node name in one of Spark's own ways. */
    public static @Nullable String tableIn(String name, String arguments) {
        String table = PlanText.after(arguments, "Write(table=", ",)");
        if (table == null && arguments.startsWith("Relation ")) {
            table = PlanText.after(arguments, "Relation ", "[ ");
        }
        if (table == null && arguments.contains("`")) {
            table = PlanText.after(arguments.substring(arguments.indexOf('`')), "", ", ");
        }
        if (table == null && name.contains("TableAsSelect")) {
            table = PlanText.after(arguments, ", ", ",");
        }
        if (table == null && name.equals("DeleteFromTable")) {
            table = PlanText.after(arguments, "", ",");
        }
        return table == null ? null : table.replace("`", "");
    }
}

package dev.lakedoctor.core.internal.lakehouse.iceberg;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.internal.remedy.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Spark session calls an Iceberg table. Unless it was given by that name, its folder only suggests a namespace and a name, and the rest of the
 * evidence may name its catalog.
 *
 * @param catalog null where the evidence does not name it
 * @param parts the namespace and the table
 */
public record IcebergTableName(@Nullable String catalog, List<String> parts) {
    private static final String CATALOG = "spark.sql.catalog.";
    private static final Pattern DOTTED = Pattern.compile("(?<![\\w./-])[\\w-]{1,128}+(?:\\.[\\w-]{1,128}+){2,6}+");

    public static IcebergTableName of(Table table) {
        if (table.catalog() != null) {
            return new IcebergTableName(
                    table.catalog().sparkCatalog(), table.catalog().parts());
        }
        SnapshotFacts lake = table.lake();
        String guess = lake == null || lake.catalogName() == null ? "db." + table.name() : lake.catalogName();
        return new IcebergTableName(null, List.of(guess.split("\\.", 2)));
    }

    /** By the one name that plans and errors have for it, or else by the catalog that holds its folder or is the only one. */
    public static IcebergTableName of(Table table, Facts facts) {
        if (table.catalog() != null) {
            return of(table);
        }
        Map<String, String> settings = new TreeMap<>();
        facts.settings().forEach(file -> settings.putAll(file.values()));
        facts.runs().forEach(run -> settings.putAll(run.environment().settings()));
        List<String> catalogs = catalogs(settings);
        List<String> guess = of(table).parts;
        String ending = "." + String.join(".", guess);
        List<String> used = usedNames(facts, table.name()).stream()
                .filter(name -> catalogs.isEmpty()
                        ? name.endsWith(ending)
                        : catalogs.contains(name.substring(0, name.indexOf('.'))))
                .toList();
        Optional<List<String>> name = only(used.stream().filter(each -> each.endsWith(ending)))
                .or(() -> only(used.stream()).filter(each -> ending.startsWith(".db.")))
                .map(each -> List.of(each.split("\\.", -1)));
        if (name.isPresent()) {
            return new IcebergTableName(
                    name.get().get(0), name.get().subList(1, name.get().size()));
        }
        String location = Objects.requireNonNullElse(table.layout().location(), "");
        Stream<String> holders = catalogs.stream().filter(each -> {
            String warehouse = withoutScheme(settings.getOrDefault(CATALOG + each + ".warehouse", ""));
            return !warehouse.isEmpty() && withoutScheme(location).startsWith(warehouse + "/");
        });
        return new IcebergTableName(
                only(holders).or(() -> only(catalogs.stream())).orElse(null), guess);
    }

    /** The names of the Iceberg catalogs that the settings define. */
    static List<String> catalogs(Map<String, String> settings) {
        return settings.entrySet().stream()
                .filter(setting -> setting.getKey().startsWith(CATALOG)
                        && setting.getValue().startsWith("org.apache.iceberg.spark.Spark"))
                .map(setting -> setting.getKey().substring(CATALOG.length()))
                .toList();
    }

    public String catalogSql() {
        return catalog == null ? "my_catalog" : Quoting.sqlName(catalog);
    }

    /** Without the catalog. */
    public String sql() {
        return parts.stream().map(Quoting::sqlName).collect(Collectors.joining("."));
    }

    private static List<String> usedNames(Facts facts, String table) {
        List<String> texts = new ArrayList<>();
        facts.runs()
                .forEach(run -> run.queries()
                        .forEach(query -> query.plan().forEach(node -> {
                            texts.add(node.name());
                            texts.add(node.text());
                        })));
        facts.logs()
                .forEach(log -> log.entries().forEach(entry -> entry.lines().forEach(line -> texts.add(line.text()))));
        return texts.stream()
                .filter(text -> text.contains(table))
                .flatMap(text -> DOTTED.matcher(text.replace("`", "")).results())
                .map(MatchResult::group)
                .filter(name -> name.endsWith("." + table))
                .distinct()
                .toList();
    }

    private static Optional<String> only(Stream<String> names) {
        List<String> all = names.toList();
        return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
    }

    private static String withoutScheme(String path) {
        return path.replaceFirst("^\\w+:/*+|^/++", "").replaceFirst("/$", "");
    }
}

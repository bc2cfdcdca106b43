package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.internal.lakehouse.iceberg.IcebergTableName;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.SmallFilesReport.Setting;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.SqlText;
import dev.lakedoctor.table.format.TimeTravel;
import dev.lakedoctor.table.keys.KeyDialect;
import dev.lakedoctor.table.layout.RewriteRemedies;
import dev.lakedoctor.table.layout.Sql;
import dev.lakedoctor.table.snapshots.SnapshotDialect;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Layout remedies for Iceberg. */
record IcebergDialect(Table table, IcebergTableName name) implements SnapshotDialect, KeyDialect {
    /** How Iceberg spells a year, month, day or hour in a partition's path. */
    private static final Pattern PERIOD = Pattern.compile("(\\d{4})(?:-(\\d\\d))?(?:-(\\d\\d))?(?:-(\\d\\d))?");

    IcebergDialect(Table table) {
        this(table, IcebergTableName.of(table));
    }

    @Override
    public IcebergDialect namedAsIn(Facts facts) {
        return new IcebergDialect(table, IcebergTableName.of(table, facts));
    }

    /** What a user must do to each statement, since a table's folder does not tell its name. */
    String checkName() {
        return name.catalog() == null
                ? "Replace my_catalog, and the name of the table if it differs, with what your Spark session calls them."
                : "Your Spark session calls the table by the name in the statement.";
    }

    @Override
    public Remedy listingDuplicates(Remedy remedy, KeyCheck.Counts counts) {
        return remedy.running(KeyDialect.groupBy(name.catalogSql() + "." + name.sql(), counts, ""))
                .onlyIf(checkName());
    }

    @Override
    public Remedy merge(TargetSize target) {
        return Remedy.safe(
                        "Rewrite the small files. The old ones stay for the older snapshots. For a plan by partition, get its small-files report (`lakedoctor small-files`).")
                .running(call("rewrite_data_files", "options => map('min-input-files', '2')"))
                .onlyIf(checkName());
    }

    @Override
    public List<Setting> prevention(TargetSize target) {
        return List.of(
                new Setting(
                        "Have each write send a partition's rows to one task, with this table property.",
                        Map.of("write.distribution-mode", "hash")),
                new Setting(
                        "Iceberg never adds to a file: commit less often, or run rewrite_data_files on a schedule.",
                        Map.of()));
    }

    @Override
    public String script(List<Step> steps, long smallBelow, TargetSize target) {
        // With no upper limit, the procedure would also split files far above the target.
        String options = "options => map('target-file-size-bytes', '" + target.bytes() + "', 'min-file-size-bytes', '"
                + Math.min(smallBelow, target.bytes() - 1) + "', 'max-file-size-bytes', '" + Long.MAX_VALUE / 4
                + "', 'min-input-files', '2')";
        String preamble = "-- Spark SQL, in a session with the Iceberg extensions. Each call is one commit,\n"
                + "-- and the old files stay for the older snapshots.\n-- " + checkName() + "\n";
        return Sql.script(preamble, steps, step -> {
            String filter = filter(step.path());
            return filter.isEmpty()
                    ? call("rewrite_data_files", options)
                    : call("rewrite_data_files", "where => " + SqlText.literal(filter), options);
        });
    }

    /** Selects the partition, along with those that differ from it only in a field that no filter can select by. */
    private String filter(String partition) {
        List<SnapshotFacts.PartitionField> fields =
                table.lake() == null ? List.of() : table.lake().partitionFields();
        List<String> terms = new ArrayList<>();
        for (String part : partition.split("/", -1)) {
            String[] pair = part.split("=", 2);
            fields.stream()
                    .filter(field ->
                            pair.length == 2 && field.name().equals(URLDecoder.decode(pair[0], StandardCharsets.UTF_8)))
                    .findFirst()
                    .flatMap(field -> term(field, URLDecoder.decode(pair[1], StandardCharsets.UTF_8)))
                    .ifPresent(terms::add);
        }
        return String.join(" AND ", terms);
    }

    private static Optional<String> term(SnapshotFacts.PartitionField field, String value) {
        String column = field.column().stream().map(Sql::name).collect(Collectors.joining("."));
        if (value.equals("null")) {
            return Optional.of(
                    field.text() ? "(" + column + " IS NULL OR " + column + " = 'null')" : column + " IS NULL");
        }
        if (field.transform().equals("identity")) {
            return Optional.of(column + " = " + SqlText.literal(value));
        }
        Matcher period = PERIOD.matcher(value);
        if (!period.matches()) {
            return Optional.empty();
        }
        LocalDateTime from =
                LocalDateTime.of(part(period, 1, 0), part(period, 2, 1), part(period, 3, 1), part(period, 4, 0), 0);
        LocalDateTime to = from.plus(1, ChronoUnit.valueOf(field.transform().toUpperCase(Locale.ROOT) + "S"));
        return Optional.of(column + " >= '" + from.toInstant(ZoneOffset.UTC) + "' AND " + column + " < '"
                + to.toInstant(ZoneOffset.UTC) + "'");
    }

    private static int part(Matcher period, int group, int absent) {
        return period.group(group) == null ? absent : Integer.parseInt(period.group(group));
    }

    @Override
    public Remedy repartition(String advice) {
        return Remedy.disruptive(
                advice + " Change the spec in place with ALTER TABLE ... ADD, DROP or REPLACE PARTITION FIELD, then"
                        + " move the old data to it with rewrite_data_files and the option rewrite-all.");
    }

    @Override
    public Remedy afterLoss() {
        return Remedy.explainOnly(
                "If there is no copy, go back with rollback_to_snapshot to a snapshot that does not need the file,"
                        + " which undoes the later commits, or overwrite its partition from the source. Expire no snapshot until then.");
    }

    @Override
    public List<Remedy> removeOrphans(List<OrphanFiles> dead) {
        return List.of(
                Remedy.safe("List what Iceberg itself considers orphans. It skips files under three days old.")
                        .running(call("remove_orphan_files", "dry_run => true"))
                        .onlyIf(checkName()),
                Remedy.disruptive("Then delete them. This cannot be undone.")
                        .running(call("remove_orphan_files"))
                        .onlyIf("The list holds only what you expect, and no other table keeps files in this folder. "
                                + nameAndCheck()));
    }

    @Override
    public Terms terms() {
        return new Terms(
                "snapshot",
                "snapshots",
                "Iceberg expires nothing by itself, and every commit writes the whole list of snapshots again.",
                "delete file");
    }

    @Override
    public Remedy expire() {
        return Remedy.disruptive(
                        "Expire them, and do so on a schedule. Time travel and rollback to them end permanently.")
                .running(call("expire_snapshots"))
                .onlyIf(
                        "No query or incremental reader still needs them, and no other table reads their files, as the source of add_files or the backup of migrate does. "
                                + nameAndCheck());
    }

    @Override
    public List<Remedy> applyDeletes() {
        List<Remedy> remedies = new ArrayList<>();
        remedies.add(rewrite(
                "Rewrite the data files that have deletes, and do so on a schedule.",
                "rewrite_data_files",
                "options => map('delete-file-threshold', '1')"));
        // The procedure leaves the deletion vectors of format version 3 alone.
        if (Objects.requireNonNullElse(table.version(), 2) < 3) {
            remedies.add(rewrite(
                    "Then drop the position deletes that no longer apply.",
                    "rewrite_position_delete_files",
                    "options => map('rewrite-all', 'true')"));
        }
        remedies.add(Remedy.safe(
                        "If reads matter more than writes, have changes rewrite their files immediately, with these table properties.")
                .setting("write.delete.mode", "copy-on-write")
                .setting("write.update.mode", "copy-on-write")
                .setting("write.merge.mode", "copy-on-write"));
        return remedies;
    }

    @Override
    public Optional<TimeTravel> timeTravel(Context context) {
        return Optional.of(new IcebergTimeTravel(this));
    }

    /** A procedure that commits, and deletes nothing. */
    Remedy rewrite(String text, String procedure, String... arguments) {
        return RewriteRemedies.guard(
                table, Remedy.safe(text).running(call(procedure, arguments)).onlyIf(checkName()));
    }

    /** A call of a procedure on the table; each argument reads {@code name => value}. */
    String call(String procedure, String... arguments) {
        return Stream.concat(Stream.of("table => " + SqlText.literal(name.sql())), Arrays.stream(arguments))
                .collect(Collectors.joining(", ", "CALL " + name.catalogSql() + ".system." + procedure + "(", ")"));
    }

    /** What must hold before a deletion: a table keeps its folder when it is renamed, so the guessed name may be another's. */
    String nameAndCheck() {
        return checkName() + " DESCRIBE TABLE EXTENDED must show its location as " + path() + ".";
    }
}

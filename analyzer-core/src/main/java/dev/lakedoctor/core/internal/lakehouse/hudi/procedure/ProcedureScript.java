package dev.lakedoctor.core.internal.lakehouse.hudi.procedure;

import dev.lakedoctor.core.facts.run.Version;
import dev.lakedoctor.core.facts.table.CatalogTable;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.layout.Partition;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.remedy.Quoting;
import dev.lakedoctor.core.internal.settings.SettingRegistry;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words the Spark SQL that calls one of Hudi's procedures on one table. Every such command is made here. */
public final class ProcedureScript {
    private static final String IN_PROCESS_LOCK = "org.apache.hudi.client.transaction.lock.InProcessLockProvider";
    /** Settings of the batch, of catalog sync, and of when other services run. */
    private static final Pattern NOT_FOR_A_SERVICE = Pattern.compile(
            "hoodie\\.(?:datasource|meta\\.sync|metrics|keygen|precommit|streamer|deltastreamer|clustering\\.(?:inline|schedule|async))\\b");

    private final Table table;
    private final HudiTable hudi;
    private final KnownWriter writer;

    private ProcedureScript(Table table, KnownWriter writer) {
        this.table = table;
        this.hudi = Objects.requireNonNull(table.hudi());
        this.writer = writer;
    }

    /** With what the rest of the evidence shows of the table's writer. */
    public static ProcedureScript of(Table table, Context context) {
        return new ProcedureScript(table, KnownWriter.of(table, context));
    }

    /** With nothing known of the table's writer. */
    public static ProcedureScript of(Table table) {
        return new ProcedureScript(table, KnownWriter.NONE);
    }

    /**
     * Runs the pending clustering of a copy-on-write table that is not among the evidence. With the writer's own
     * settings the procedure keeps the indexes, the lock and the table version that the writer keeps. Empty for a release
     * that it was not tried on, and where a setting cannot be printed.
     */
    public static Optional<Remedy> runClusteringAs(Map<String, String> settings, Version release, String path) {
        Procedure procedure = Procedure.RUN_CLUSTERING_PLAN;
        Map<String, String> session = new TreeMap<>(settings);
        session.keySet()
                .removeIf(key -> !key.startsWith("hoodie.")
                        || NOT_FOR_A_SERVICE.matcher(key).lookingAt());
        session.keySet().removeAll(SettingRegistry.names(HudiKeys.FAILED_WRITES_POLICY));
        session.put(HudiKeys.FAILED_WRITES_POLICY, "LAZY");
        session.put(HudiKeys.CLEAN_AUTOMATIC, "false");
        session.put(HudiKeys.ARCHIVE_AUTOMATIC, "false");
        boolean tried = Stream.of(6, 8, 9)
                .anyMatch(version ->
                        procedure.releases(version).contains(new Version(release.major(), release.minor(), 0)));
        if (!tried
                || path.contains(",")
                || !Stream.concat(session.keySet().stream(), session.values().stream())
                        .allMatch(SessionSettings.PLAIN.asMatchPredicate())) {
            return Optional.empty();
        }
        String lock = HudiKeys.LOCK_PROVIDER + "="
                + new KnownWriter(settings, release, path).sharedLock().orElse(IN_PROCESS_LOCK);
        StringBuilder script = new StringBuilder();
        session.forEach((key, value) -> script.append("SET " + key + "=" + value + ";\n"));
        script.append("CALL " + procedure.sqlName() + "(path => " + SqlText.literal(path) + ", op => 'execute'"
                + (release.isAtLeast(1, 0) ? "" : ", options => " + SqlText.literal(lock)) + ");");
        return Optional.of(
                Remedy.disruptive("Run the pending clustering with this writer's settings, then write again."
                                + " Like the writer, it drops any index that those settings do not ask for. Analyse this together"
                                + " with the table for a script that is checked against it.")
                        .running(script.toString())
                        .onlyIf(
                                "No other job is running the plan, and the writers are stopped. Use a session of its own with Hudi "
                                        + release
                                        + ", and first SET any metadata, index or lock setting of the writer that the script lacks."));
    }

    /**
     * The remedy with its script and precondition, or with the reason why it gets none.
     *
     * @param check statements that fail unless the script is still called for; they come first
     * @param calls what to run once the session is set up
     */
    public Remedy offer(Remedy remedy, Procedure procedure, List<String> check, List<String> calls) {
        Optional<String> refusal = refusal(
                procedure,
                table.layout().partitions().listed().stream()
                        .map(Partition::path)
                        .toList());
        if (refusal.isPresent()) {
            return remedy.noting(refusal.get());
        }
        List<String> script = new ArrayList<>(check);
        if (!needsAlias(procedure)) {
            script.addAll(settings(procedure).statements());
            script.addAll(calls);
        } else {
            script.addAll(register());
            script.addAll(settings(procedure).statements());
            script.addAll(calls);
            script.add("DROP TABLE " + alias());
        }
        return remedy.running(String.join(";\n", script) + ";")
                .withRisk(settings(procedure).checks().isEmpty() ? remedy.risk() : Remedy.Risk.DISRUPTIVE)
                .onlyIf((remedy.precondition() == null ? "" : remedy.precondition() + " ") + precondition(procedure));
    }

    /**
     * Syncs the catalog's entry that the table was given by, and no other. Left to itself, the procedure syncs the name
     * in hoodie.properties, and gives that entry the strategy's kind. tools/catalog-trial tries it.
     */
    public Remedy sync(boolean readOptimized) {
        Remedy remedy = Remedy.disruptive("Sync the table now, with all of its partitions. This changes the catalog's"
                + " columns and partitions to match storage, and touches no file.");
        Optional<String> name = catalogName();
        if (name.isEmpty() || !Stream.of(6, 8, 9).anyMatch(version -> version.equals(table.version()))) {
            return remedy.withRisk(Remedy.Risk.EXPLAIN_ONLY)
                    .noting(
                            "Have its writer run once with hoodie.meta.sync.incremental=false. No command is given,"
                                    + " since Spark does not read this entry as Hudi, or it has not been tried on this table version.");
        }
        String strategy =
                "MERGE_ON_READ".equals(table.type()) ? ", strategy => '" + (readOptimized ? "RO" : "RT") + "'" : "";
        return remedy.running("SET " + HudiKeys.SYNC_TABLE + "="
                        + name.get().substring(name.get().indexOf('.') + 1)
                        + ";\nSET " + HudiKeys.SYNC_TIMESTAMPS + "="
                        + (hudi.sync() != null && hudi.sync().timestamps())
                        + ";\nCALL hive_sync(table => " + SqlText.literal(name.get()) + strategy
                        + ", mode => 'hms', sync_incremental => 'false');")
                .onlyIf(
                        "Use a session of its own with the writers' Hudi release, in which DESCRIBE TABLE EXTENDED"
                                + " shows the table's location as " + path() + ". First SET any other"
                                + " hoodie.datasource.hive_sync setting that the writer gives, such as its partition extractor.");
    }

    /** Why the procedure is not offered for these partitions of the table, in sentences. */
    public Optional<String> refusal(Procedure procedure, List<String> partitions) {
        if (hudi.properties().isEmpty() || table.version() == null) {
            return Optional.of("To get the command, add the table's .hoodie folder or `lakedoctor bundle "
                    + knownPath().orElse("TABLE") + "`: called"
                    + " without the table's own settings, a procedure can change rows and drop indexes.");
        }
        List<Version> tried = procedure.releases(table.version());
        Version release = writer.release();
        if (tried.isEmpty() || (release != null && !tried.contains(new Version(release.major(), release.minor(), 0)))) {
            return Optional.of("No command is given, since " + procedure.sqlName() + " has not been tried on table"
                    + " version " + table.version() + (release == null ? "" : " with Hudi " + release) + ".");
        }
        if (table.version() == 6 && procedure.clusters() && (path() + String.join("", partitions)).contains(",")) {
            return Optional.of("No command is given: Hudi 0.14 and 0.15 fail to cluster files with a comma in their"
                    + " path, and leave the plan pending.");
        }
        if (table.version() == 6
                && needsAlias(procedure)
                && "UTC".equalsIgnoreCase(hudi.properties().get(HudiKeys.TABLE_TIMELINE_TIMEZONE))) {
            return Optional.of("No command is given: " + procedure.sqlName() + " needs the table in a catalog, and"
                    + " entering it there would drop " + HudiKeys.TABLE_TIMELINE_TIMEZONE
                    + "=UTC from its properties.");
        }
        return Optional.empty();
    }

    /** The SET statements that come before a procedure that is offered. */
    public List<String> setUp(Procedure procedure) {
        return settings(procedure).statements();
    }

    /** What must hold before a procedure that is offered is run, in sentences. */
    public String precondition(Procedure procedure) {
        SessionSettings settings = settings(procedure);
        List<String> sentences = new ArrayList<>(settings.checks());
        if (!procedure.takesPath() || !procedure.readsSettings() || procedure.restores()) {
            sentences.add("Every writer and table service is stopped.");
        } else if (settings.lockProvider().isPresent() && writer.expectsOtherWriters()) {
            sentences.add("The script takes the writers' lock, so they may keep running.");
        } else {
            sentences.add("The table's writers are stopped: no lock that they share is known."
                    + (writer.settings().isEmpty()
                            ? " Add their settings to get a script that takes their lock."
                            : ""));
        }
        List<String> releases = procedure.releases(Objects.requireNonNull(table.version())).stream()
                .map(release -> release.major() + "." + release.minor())
                .toList();
        sentences.add("Use a session of its own with the writers' Hudi release, and only if that is "
                + String.join(" or ", releases) + ".");
        if (!procedure.takesPath() && catalogName().isPresent()) {
            sentences.add("DESCRIBE TABLE EXTENDED must show its location as " + path() + ".");
        }
        if (needsAlias(procedure) && Objects.requireNonNull(table.version()) < 9) {
            sentences.add("The procedure needs a catalog, so the script enters the table there for a moment, and Hudi"
                    + " records its schema and the database " + database() + " in hoodie.properties.");
        }
        if (knownPath().isEmpty()) {
            sentences.add("Replace " + path() + " with the table's path.");
        }
        return String.join(" ", sentences);
    }

    /** A call on this table; each argument reads {@code name => value}. */
    public String call(Procedure procedure, String... arguments) {
        return call(procedure, List.of(), arguments);
    }

    /** The same, with settings for the procedure's {@code options}, each as {@code key=value} with no comma. */
    public String call(Procedure procedure, List<String> options, String... arguments) {
        List<String> all = new ArrayList<>();
        all.add(
                procedure.takesPath()
                        ? "path => " + SqlText.literal(path())
                        : "table => " + SqlText.literal(catalogName().orElseGet(this::alias)));
        all.addAll(List.of(arguments));
        List<String> allOptions =
                Stream.concat(lockOption(procedure).stream(), options.stream()).toList();
        if (!allOptions.isEmpty()) {
            all.add("options => " + SqlText.literal(String.join(",", allOptions)));
        }
        return "CALL " + procedure.sqlName() + "(" + String.join(", ", all) + ")";
    }

    /** Statements that fail unless the instant is on the timeline and has not completed. */
    public List<String> stillPending(String time) {
        return List.of(
                timelineView(time),
                "SELECT assert_true(count(*) > 0 AND bool_and(path RLIKE '[.](requested|inflight)\\\\z'), '" + time
                        + " is not pending: stop here') FROM lakedoctor_instant");
    }

    /** Statements that fail if the timeline has gained an instant, or has a savepoint after the given commit. */
    List<String> unchanged(String commit) {
        List<HudiInstant> instants = hudi.timeline().instants();
        String time = "regexp_extract(path, '/([0-9]+)[^/]*\\\\z', 1)";
        return List.of(
                timelineView("[0-9]"),
                "SELECT assert_true(count(*) > 0 AND bool_and(" + time + " <= if(path LIKE '%.savepoint', "
                        + SqlText.literal(commit) + ", "
                        + SqlText.literal(instants.get(instants.size() - 1).time())
                        + ")), 'The timeline has changed since the report: stop here') FROM lakedoctor_instant");
    }

    /** A view of the timeline's files whose names start with the glob. */
    private String timelineView(String start) {
        String files = path().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0") + "/"
                + hudi.timeline().folder() + "/" + start + "*";
        return "CREATE OR REPLACE TEMPORARY VIEW lakedoctor_instant USING binaryFile OPTIONS (path "
                + SqlText.literal(files) + ")";
    }

    /**
     * Hudi 0.14 and 0.15 replace the session's lock with one on the file system, which S3 cannot give, unless the
     * call's own options name a provider.
     */
    private Optional<String> lockOption(Procedure procedure) {
        if (!procedure.rewritesRows() || !Objects.equals(table.version(), 6)) {
            return Optional.empty();
        }
        return Optional.of(HudiKeys.LOCK_PROVIDER + "="
                + settings(procedure).lockProvider().orElse(IN_PROCESS_LOCK));
    }

    /**
     * The table may be in no catalog, and its name there may be another table's. So the script enters its path under a
     * name of its own, as an external table, whose files DROP TABLE leaves alone.
     */
    private List<String> register() {
        List<String> statements = new ArrayList<>();
        if (!database().equals("default")) {
            // Hudi refuses any database but the one that the table records.
            statements.add("CREATE DATABASE IF NOT EXISTS `" + database() + "`");
        }
        // Entering the table lists its partitions, which fails on a damaged metadata table.
        statements.add("SET hoodie.metadata.enable=false");
        statements.add("CREATE TABLE IF NOT EXISTS " + alias() + " USING hudi LOCATION " + SqlText.literal(path()));
        statements.add("RESET hoodie.metadata.enable");
        return statements;
    }

    /** The table's real name, where Spark reads that entry as Hudi. The procedures do not understand a quoted name. */
    private Optional<String> catalogName() {
        return Optional.ofNullable(table.catalog())
                .filter(entry -> table.format().label().equals(entry.provider())
                        && entry.parts().stream().allMatch(part -> Quoting.isPlain(part, "_")))
                .map(CatalogTable::qualifiedName);
    }

    private boolean needsAlias(Procedure procedure) {
        return !procedure.takesPath() && catalogName().isEmpty();
    }

    private String alias() {
        return database() + ".lakedoctor_" + Integer.toHexString(path().hashCode());
    }

    private String database() {
        String name = hudi.properties().getOrDefault(HudiKeys.DATABASE_NAME, "");
        return name.matches("\\w+") ? name : "default";
    }

    private SessionSettings settings(Procedure procedure) {
        return new SessionSettings(table, writer, procedure);
    }

    private Optional<String> knownPath() {
        return Optional.ofNullable(hudi.path()).or(() -> Optional.ofNullable(writer.path()));
    }

    /** Where the table lives, or a placeholder where the evidence does not tell. */
    public String path() {
        return knownPath().orElse("/path/to/" + table.name());
    }
}

package dev.lakedoctor.core.evidence;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the user asked of one analysis. Immutable: each {@code with} method gives a changed copy. */
public final class Options {
    private @Nullable Instant asOf;
    private @Nullable ZoneId timezone;
    private @Nullable String application;
    private @Nullable Instant since;
    private @Nullable Instant until;
    private @Nullable Integer exitStatus;
    private boolean verifyFiles;
    private boolean verifyKeys;
    private List<String> keyColumns = List.of();
    private boolean heldData;
    private @Nullable TableDefinition definition;
    private Map<String, Double> thresholds = Map.of();
    private Rates rates = Rates.NONE;
    private Limits limits = Limits.DEFAULT;
    private Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    private ProgressListener progress = ProgressListener.IGNORE;

    private Options() {}

    public static Options defaults() {
        return new Options();
    }

    /** The time at which ages are measured, in place of now or a copy's newest activity. */
    public Optional<Instant> asOf() {
        return Optional.ofNullable(asOf);
    }

    public Options withAsOf(@Nullable Instant value) {
        return with(copy -> copy.asOf = value);
    }

    /** The zone of the writer's instant times, in place of the inferred one. */
    public Optional<ZoneId> timezone() {
        return Optional.ofNullable(timezone);
    }

    public Options withTimezone(@Nullable ZoneId value) {
        return with(copy -> copy.timezone = value);
    }

    /** The id of the application to analyse, where the evidence holds several. */
    public Optional<String> application() {
        return Optional.ofNullable(application);
    }

    public Options withApplication(@Nullable String value) {
        return with(copy -> copy.application = value);
    }

    /** The start of the part of a run to judge. */
    public Optional<Instant> since() {
        return Optional.ofNullable(since);
    }

    /** The end of the part of a run to judge. */
    public Optional<Instant> until() {
        return Optional.ofNullable(until);
    }

    public Options withWindow(@Nullable Instant from, @Nullable Instant to) {
        if (from != null && to != null && !from.isBefore(to)) {
            throw new BadInputException("since (" + from + ") must come before until (" + to + ").");
        }
        return with(copy -> {
            copy.since = from;
            copy.until = to;
        });
    }

    /** The status that the job's process exited with. Reading puts it in the facts, as it is evidence. */
    public Optional<Integer> exitStatus() {
        return Optional.ofNullable(exitStatus);
    }

    public Options withExitStatus(@Nullable Integer value) {
        return with(copy -> copy.exitStatus = value);
    }

    /** Whether to read the footer of every Parquet file, which costs a storage call or two for each. */
    public boolean verifyFiles() {
        return verifyFiles;
    }

    public Options withVerifyFiles(boolean value) {
        return with(copy -> copy.verifyFiles = value);
    }

    /** Whether to read the key of every live row of a table, to find duplicates. Naming key columns asks for it too. */
    public boolean verifyKeys() {
        return verifyKeys || !keyColumns.isEmpty();
    }

    public Options withVerifyKeys(boolean value) {
        return with(copy -> copy.verifyKeys = value);
    }

    /** The columns that are a table's key, with dots for nested fields. Empty means the key that the table records. */
    public List<String> keyColumns() {
        return keyColumns;
    }

    public Options withKeyColumns(List<String> names) {
        if (names.stream().anyMatch(String::isBlank)) {
            throw new BadInputException("One of the key columns has no name. Separate their names by single commas.");
        }
        return with(copy ->
                copy.keyColumns = names.stream().map(String::strip).distinct().toList());
    }

    /** Whether an earlier scan found data files at this path, so that finding none is a loss and not a copy of the metadata. */
    public boolean heldData() {
        return heldData;
    }

    public Options withHeldData(boolean value) {
        return with(copy -> copy.heldData = value);
    }

    /** What a catalog says of the table among the evidence, where that was given by its name. */
    public Optional<TableDefinition> definition() {
        return Optional.ofNullable(definition);
    }

    /** The same, if the table is the one at this path. */
    public Optional<TableDefinition> definitionAt(String path) {
        return definition().filter(table -> table.isAt(path));
    }

    public Options withDefinition(@Nullable TableDefinition value) {
        return with(copy -> copy.definition = value);
    }

    /** Values that replace the defaults of rules' thresholds, by name. */
    public Map<String, Double> thresholds() {
        return thresholds;
    }

    public Options withThresholds(Map<String, Double> value) {
        return with(copy -> copy.thresholds = Map.copyOf(value));
    }

    /** What the report's prices are worked out with. */
    public Rates rates() {
        return rates;
    }

    public Options withRates(Rates value) {
        return with(copy -> copy.rates = value);
    }

    public Limits limits() {
        return limits;
    }

    public Options withLimits(Limits value) {
        return with(copy -> copy.limits = value);
    }

    /** The folder under which archives are unpacked and keys are compared. What is put there is removed when the reading ends. */
    public Path scratch() {
        return scratch;
    }

    public Options withScratch(Path value) {
        return with(copy -> copy.scratch = value);
    }

    public ProgressListener progress() {
        return progress;
    }

    public Options withProgress(ProgressListener value) {
        return with(copy -> copy.progress = value);
    }

    private Options with(Consumer<Options> change) {
        Options copy = new Options();
        copy.asOf = asOf;
        copy.timezone = timezone;
        copy.application = application;
        copy.since = since;
        copy.until = until;
        copy.exitStatus = exitStatus;
        copy.verifyFiles = verifyFiles;
        copy.verifyKeys = verifyKeys;
        copy.keyColumns = keyColumns;
        copy.heldData = heldData;
        copy.definition = definition;
        copy.thresholds = thresholds;
        copy.rates = rates;
        copy.limits = limits;
        copy.scratch = scratch;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }
}

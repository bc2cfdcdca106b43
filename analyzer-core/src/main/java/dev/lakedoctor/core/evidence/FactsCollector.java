package dev.lakedoctor.core.evidence;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.log.Log;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.settings.SettingsFile;
import dev.lakedoctor.core.facts.table.Table;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where readers put what they find, and learn what the user asked for. */
public final class FactsCollector {
    private final Options options;
    private final Instant now;
    private final ExpansionLimit expansion;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private final List<Log> logs = new ArrayList<>();
    private final List<SettingsFile> settings = new ArrayList<>();
    private int storageFailures;

    public FactsCollector(Options options) {
        this.options = options;
        this.now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        this.expansion = new ExpansionLimit(options.limits());
    }

    public Options options() {
        return options;
    }

    /** The meter that a reader puts around any decoder of its own. */
    public ExpansionLimit expansion() {
        return expansion;
    }

    /** When the reading began. */
    public Instant now() {
        return now;
    }

    /** Adds an application attempt. They must come oldest first. */
    public void add(Run run) {
        runs.add(run);
    }

    public void add(Table table) {
        tables.add(options.definitionAt(table.source())
                .map(definition -> table.withCatalog(definition.table()))
                .orElse(table));
    }

    public void add(Log log) {
        logs.add(log);
    }

    public void add(SettingsFile found) {
        settings.add(found);
    }

    /**
     * Notes that a source was read.
     *
     * @param kind what it turned out to be: "Spark event log"
     * @param note what the user should know of it, such as that it was cut short
     */
    public void read(Source source, String kind, @Nullable String note) {
        inputs.add(new Input(source.name(), Input.Status.READ, kind, note));
    }

    /** Notes evidence that could not be read. The report is then never healthy. {@code cause} follows "name: ". */
    public void unreadable(String name, String cause) {
        inputs.add(new Input(name, Input.Status.UNREADABLE, null, cause));
    }

    public void unreadable(String name, IOException failure) {
        unreadable(name, describe(failure));
        storageFailures += failure instanceof FileSystemException ? 1 : 0;
    }

    /** Whether storage refused or failed for every input, so that nothing is known of their content. */
    public boolean onlyStorageFailed() {
        return storageFailures > 0 && storageFailures == inputs.size();
    }

    /** Notes a file that is no evidence, or that repeats other evidence. {@code cause} follows "name: ". */
    public void skipped(String name, String cause) {
        inputs.add(new Input(name, Input.Status.SKIPPED, null, cause));
    }

    public Facts facts() {
        List<Input> byName =
                inputs.stream().sorted(Comparator.comparing(Input::name)).toList();
        return new Facts(
                Facts.VERSION,
                byName,
                runs,
                tables,
                logs,
                settings,
                options.exitStatus().orElse(null));
    }

    /** The JDK's file errors have the path for a message, which may be a scratch path, and the cause in their class. */
    static String describe(IOException failure) {
        if (failure instanceof AccessDeniedException denied) {
            return denied.getReason() == null ? "permission denied" : "permission denied: " + denied.getReason();
        }
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        String cause = failure instanceof FileSystemException local ? local.getReason() : failure.getMessage();
        return cause == null ? "it could not be read (" + failure.getClass().getSimpleName() + ")" : cause;
    }
}

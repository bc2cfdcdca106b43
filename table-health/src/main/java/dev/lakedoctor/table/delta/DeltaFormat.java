package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.design.DesignDialect;
import dev.lakedoctor.table.design.DesignFormat;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.snapshots.SnapshotDialect;
import dev.lakedoctor.table.snapshots.SnapshotTableFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a Delta table from its folder or its log folder. */
public final class DeltaFormat implements SnapshotTableFormat, DesignFormat {
    public static final FormatName NAME = new FormatName("delta");
    static final String LOG = "_delta_log";
    private static final Pattern COMMIT = Pattern.compile("00\\d{18}\\.json");
    private static final Pattern CHECKPOINT = Pattern.compile("00\\d{18}\\.checkpoint\\..*");

    @Override
    public FormatName name() {
        return NAME;
    }

    @Override
    public Optional<String> metadataFolder() {
        return Optional.of(LOG);
    }

    @Override
    public boolean isMetadataFile(String name) {
        return name.matches("\\d{20}\\.(json|checkpoint\\..*)");
    }

    @Override
    public FileOwner.Kind owner() {
        return FileOwner.Kind.DELTA;
    }

    @Override
    public String accepts() {
        return "a Delta table";
    }

    @Override
    public int order() {
        return 11;
    }

    @Override
    public boolean claimsFolder(Source folder, List<Source> children) {
        return TablePaths.named(LOG, children).isPresent()
                || folder.fileName().equals(LOG)
                || (!children.isEmpty()
                        && children.stream().allMatch(DeltaFormat::belongsInLog)
                        && children.stream().anyMatch(child -> isCommit(child) || isCheckpoint(child)));
    }

    private static boolean belongsInLog(Source child) {
        return TablePaths.isHidden(child.fileName()) || child.fileName().matches("\\d{20}\\..*");
    }

    static boolean isCheckpoint(Source child) {
        return CHECKPOINT.matcher(child.fileName()).matches();
    }

    static boolean isCommit(Source child) {
        return COMMIT.matcher(child.fileName()).matches();
    }

    @Override
    public void read(List<Source> claimed, FactsCollector collector, LiveFileListener listener) {
        for (Source folder : claimed) {
            try {
                Optional<Source> log = folder.child(LOG);
                new DeltaScan(folder, log.orElse(folder), root(folder, log), collector, listener).read();
            } catch (IOException failure) {
                collector.unreadable(folder.name(), failure);
            }
        }
    }

    private static @Nullable Source root(Source folder, Optional<Source> log) throws IOException {
        if (log.isPresent()) {
            return folder;
        }
        return folder.fileName().equals(LOG) ? TablePaths.parent(folder).orElse(null) : null;
    }

    @Override
    public TableIdentity readHistory(Source table, Options options, CommitCollector collector) throws IOException {
        Optional<Source> log = table.child(LOG);
        List<Source> children = log.orElse(table).children();
        List<Source> commits = children.stream().filter(DeltaFormat::isCommit).toList();
        if (commits.isEmpty()) {
            throw new IOException("its Delta log holds no commit");
        }
        new LogReplay(log.orElse(table), children, collector).read(commits, LogReplay.Listener.IGNORE);
        Source root = root(table, log);
        return root == null
                ? new TableIdentity("the table", null)
                : new TableIdentity(TablePaths.tableName(root), TablePaths.storagePath(root));
    }

    @Override
    public boolean isDeclaredBy(@Nullable String provider, Map<String, String> parameters, String inputFormat) {
        return SnapshotTableFormat.super.isDeclaredBy(provider, parameters, inputFormat)
                || parameters.getOrDefault("storage_handler", "").startsWith("io.delta.");
    }

    @Override
    public DesignDialect design(Table table) {
        return new DeltaDesign(table);
    }

    @Override
    public SnapshotDialect dialect(Table table) {
        return new DeltaDialect(table);
    }

    @Override
    public Outcome checkMetadata(Table table, SnapshotFacts.Metadata metadata, Context context) {
        return OverdueCheckpoint.check(table, metadata, context);
    }

    @Override
    public List<Threshold> metadataThresholds() {
        return List.of(OverdueCheckpoint.COMMITS, OverdueCheckpoint.INTERVALS);
    }

    @Override
    public boolean showsWholeHistory(Table table) {
        List<Commit> commits = table.layout().commits();
        return !commits.isEmpty() && commits.get(0).id().equals("0");
    }

    /** A commit, a checkpoint and a clean-up of the log all change its listing. */
    @Override
    public boolean listMetadata(Source table) throws IOException {
        List<Source> log = TablePaths.childrenOrNone(table, LOG);
        if (TablePaths.named("_sidecars", log).isPresent()) {
            TablePaths.childrenOrNone(table, LOG + "/_sidecars");
        }
        return !log.isEmpty();
    }
}

package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.ArchivedTimeline;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.hudi.InstantTimes;
import dev.lakedoctor.core.facts.table.layout.FileOwner;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.facts.table.layout.UnreadPart;
import dev.lakedoctor.core.internal.lakehouse.hudi.procedure.ProcedureScript;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.WriterSettings;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.design.DesignDialect;
import dev.lakedoctor.table.design.DesignFormat;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TableFormat.CommitSpan;
import dev.lakedoctor.table.hudi.listing.ListingReader;
import dev.lakedoctor.table.hudi.read.HudiHistory;
import dev.lakedoctor.table.hudi.read.IndexLimits;
import dev.lakedoctor.table.hudi.read.MetadataListing;
import dev.lakedoctor.table.hudi.read.SyncComparison;
import dev.lakedoctor.table.hudi.read.TableFolders;
import dev.lakedoctor.table.hudi.read.TableScan;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a Hudi table or its .hoodie folder. */
public final class HudiFormat implements DesignFormat {

    @Override
    public FormatName name() {
        return TableFolders.FORMAT;
    }

    @Override
    public Optional<String> metadataFolder() {
        return Optional.of(TableFolders.HOODIE);
    }

    @Override
    public boolean isMetadataFile(String name) {
        return name.startsWith("hoodie.properties");
    }

    @Override
    public FileOwner.Kind owner() {
        return FileOwner.Kind.HUDI;
    }

    @Override
    public String accepts() {
        return "a Hudi table or its .hoodie folder";
    }

    @Override
    public int order() {
        return 10;
    }

    @Override
    public boolean claimsFolder(Source folder, List<Source> children) throws IOException {
        return TableFolders.isMetadata(folder, children) || TableFolders.isTable(folder, children);
    }

    @Override
    public void read(List<Source> claimed, FactsCollector collector, LiveFileListener listener) {
        for (Source folder : claimed) {
            boolean partOfAnother = claimed.stream()
                    .anyMatch(
                            other -> other.location().child(TableFolders.HOODIE).equals(folder.location()));
            if (partOfAnother) {
                collector.skipped(folder.name(), "its table was given too");
                continue;
            }
            try {
                Table table = TableScan.read(folder, collector, listener);
                collector.add(table);
                boolean whole = table.hudi() != null && table.hudi().coverage() == HudiTable.Coverage.WHOLE;
                collector.read(folder, "Hudi table", whole ? null : "its metadata only, without data files");
            } catch (IOException failure) {
                collector.unreadable(folder.name(), failure);
            }
        }
    }

    @Override
    public TableIdentity readHistory(Source table, Options options, CommitCollector collector) throws IOException {
        return HudiHistory.read(table, options, collector);
    }

    @Override
    public List<Reader> readers() {
        return List.of(this, new ListingReader(), new LostMetadataReader());
    }

    @Override
    public List<Rule<?>> rules() {
        return new HudiRules().rules();
    }

    @Override
    public DesignDialect design(Table table) {
        return new HudiDesign(table);
    }

    @Override
    public Dialect dialect(Table table) {
        return new HudiDialect(table, ProcedureScript.of(table));
    }

    @Override
    public Dialect dialect(Table table, Context context) {
        return new HudiDialect(table, ProcedureScript.of(table, context));
    }

    @Override
    public boolean isDeclaredBy(@Nullable String provider, Map<String, String> parameters, String inputFormat) {
        return DesignFormat.super.isDeclaredBy(provider, parameters, inputFormat)
                || "org.apache.hudi".equals(provider)
                || inputFormat.contains(".Hoodie");
    }

    @Override
    public boolean comparesPartitions(Map<String, String> parameters) {
        return SyncComparison.keepsPartitions(parameters);
    }

    @Override
    public boolean isMarkerFile(String name) {
        return name.startsWith(TableFolders.PARTITION_MARKER);
    }

    @Override
    public boolean findsFilesByListing() {
        return true;
    }

    @Override
    public boolean hasRecordKeys() {
        return true;
    }

    @Override
    public boolean mayHoldSuccessFile() {
        return false;
    }

    @Override
    public boolean hasEmptyMetadata(Table table) {
        HudiTable hudi = table.hudi();
        return hudi != null
                && hudi.properties().isEmpty()
                && hudi.timeline().instants().isEmpty();
    }

    @Override
    public boolean showsWholeHistory(Table table) {
        HudiTable hudi = table.hudi();
        int commits = table.layout().commits().size();
        return hudi != null
                && (commits == 0
                        || (Boolean.FALSE.equals(hudi.timeline().archived())
                                && commits == hudi.timeline().commits().size()));
    }

    @Override
    public Stream<CommitSpan> archivedCommits(Table table) {
        HudiTable hudi = table.hudi();
        ArchivedTimeline history = hudi == null ? null : hudi.history();
        return hudi == null || history == null
                ? Stream.empty()
                : history.spans().stream()
                        .flatMap(span -> InstantTimes.moment(span.from(), hudi.zone())
                                .flatMap(from -> InstantTimes.moment(span.to(), hudi.zone())
                                        .map(to -> new CommitSpan(from, to, span.commits())))
                                .stream());
    }

    @Override
    public boolean hasUnreadArchive(Table table) {
        HudiTable hudi = table.hudi();
        return hudi != null
                && Boolean.TRUE.equals(hudi.timeline().archived())
                && (hudi.history() == null || !hudi.history().whole());
    }

    /** Where nothing tells the writer's zone, its last commit may be hours later than it reads. */
    @Override
    public Duration commitTimeUncertainty(Table table, Context context) {
        return HudiTableView.of(table, context).zoneUncertainty();
    }

    /** The target is the writer's setting, so one that the user gave comes before the reader's guess. */
    @Override
    public TargetSize target(Table table, Context context) {
        return WriterSettings.of(context)
                .number(HudiKeys.MAX_FILE_SIZE)
                .filter(bytes -> bytes > 0)
                .map(bytes -> new TargetSize(bytes, TargetSize.Basis.GIVEN, HudiKeys.MAX_FILE_SIZE))
                .orElse(table.layout().target());
    }

    @Override
    public boolean listMetadata(Source table) throws IOException {
        return MetadataListing.list(table);
    }

    @Override
    public boolean hasUnfinishedWrites(Table table) {
        HudiTable hudi = table.hudi();
        return DesignFormat.super.hasUnfinishedWrites(table)
                || (hudi != null && !hudi.timeline().pending(action -> true).isEmpty());
    }

    @Override
    public boolean isLastingGap(Table table, UnreadPart part) {
        return MetadataListing.isLeftToIndex(part);
    }

    @Override
    public Options listingEveryPartition(Options options) {
        Map<String, Double> thresholds = new HashMap<>(options.thresholds());
        thresholds.putIfAbsent(IndexLimits.FROM_PARTITIONS.name(), (double) Integer.MAX_VALUE);
        return options.withThresholds(thresholds);
    }
}

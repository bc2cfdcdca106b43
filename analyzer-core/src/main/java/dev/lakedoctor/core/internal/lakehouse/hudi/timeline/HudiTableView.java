package dev.lakedoctor.core.internal.lakehouse.hudi.timeline;

import dev.lakedoctor.core.facts.run.Version;
import dev.lakedoctor.core.facts.table.Origin;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.DamagedFile;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.hudi.MetadataTable;
import dev.lakedoctor.core.facts.table.hudi.Timeline;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.WriterSettings;
import dev.lakedoctor.core.report.ClockBasis;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Hudi table at the time that it is judged: what the rules and the report's summary both work out from its facts. */
public final class HudiTableView {
    /** The tables that have such a view. */
    public static final Scope<Table> SCOPE = Scope.tables(Scope.TABLE.needs(), table -> table.hudi() != null);

    private static final int DURATIONS_CONSULTED = 20;
    private static final double LONGEST_HOURS = 1e6;

    private final Table table;
    private final HudiTable hudi;
    private final Context context;
    private final ServiceSettings settings;
    private final Map<String, Integer> rollbacks = new HashMap<>();
    private final Map<Action, Optional<Duration>> usualDurations = new EnumMap<>(Action.class);
    private final @Nullable Instant newestStart;
    private @Nullable ArchiverModel archival;

    private HudiTableView(Table table, Context context) {
        this.table = table;
        this.hudi = Objects.requireNonNull(table.hudi());
        this.context = context;
        this.settings = ServiceSettings.of(hudi, release(table, hudi), WriterSettings.of(context));
        hudi.timeline()
                .instants()
                .forEach(instant -> instant.undoes().forEach(time -> rollbacks.merge(time, 1, Integer::sum)));
        newestStart = hudi.timeline().instants().stream()
                .flatMap(instant -> Stream.ofNullable(instant.started()))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** The view of a table that has Hudi facts. */
    public static HudiTableView of(Table table, Context context) {
        return context.derive(table, HudiTableView.class, subject -> new HudiTableView(subject, context));
    }

    public Table table() {
        return table;
    }

    public String name() {
        return table.name();
    }

    public HudiTable hudi() {
        return hudi;
    }

    public Timeline timeline() {
        return hudi.timeline();
    }

    public Context context() {
        return context;
    }

    public WriterSettings writer() {
        return WriterSettings.of(context);
    }

    public ServiceSettings settings() {
        return settings;
    }

    public Optional<Instant> clock() {
        return context.clock(table);
    }

    public boolean mergeOnRead() {
        return "MERGE_ON_READ".equals(table.type());
    }

    public boolean isListing() {
        return hudi.coverage() == HudiTable.Coverage.LISTING;
    }

    /** Whether its version is 8 or later. A listing shows that only by the timeline's folder. */
    public boolean fromVersion8() {
        return fromVersion8(table, hudi);
    }

    /** The metadata table, as one with no instant, if the table itself declares one and has none. A copy may leave it out. */
    public Optional<MetadataTable> lostMetadataTable() {
        boolean lost = hudi.metadata() == null
                && hudi.metadataPartitions().contains("files")
                && hudi.coverage() == HudiTable.Coverage.WHOLE
                && table.capture().origin() == Origin.STORAGE
                && !timeline().commits().isEmpty();
        String folder = ".hoodie/metadata/.hoodie";
        DamagedFile damage = new DamagedFile(
                folder, null, "is missing or empty, though hoodie.properties declares a metadata table");
        Timeline none = new Timeline(folder, List.of(), null, null, List.of());
        return lost ? Optional.of(new MetadataTable(none, false, List.of(damage), 0, 0, List.of())) : Optional.empty();
    }

    public ArchiverModel archival() {
        if (archival == null) {
            archival = ArchiverModel.of(this);
        }
        return archival;
    }

    /** The pending instants whose action passes the test, oldest first. */
    public List<PendingActivity> pending(Predicate<Action> test) {
        return timeline().pending(test).stream()
                .map(instant -> PendingActivity.of(instant, this))
                .toList();
    }

    /** A rollback that began after the last write. It may have freed table services, which run only with a write. */
    public Optional<HudiInstant> rollbackSinceLastWrite() {
        return timeline()
                .latest(Action.ROLLBACK)
                .filter(rollback -> timeline().completedAfter(rollback.time(), Action::isWrite) == 0);
    }

    /** A threshold in hours. */
    public Duration hours(Threshold threshold) {
        return Duration.ofSeconds((long) (Math.min(context.threshold(threshold), LONGEST_HOURS) * 3600));
    }

    /** How much younger an instant may be than it reads. A copy's clock is itself an instant time, so none there. */
    public Duration zoneUncertainty() {
        return context.clockBasis(table) == ClockBasis.NEWEST_ACTIVITY
                ? Duration.ZERO
                : hudi.zone().basis().doubt();
    }

    /** For how long after a moment, up to the clock, instants went on being started. */
    Duration laterActivity(Instant since, Instant now) {
        return newestStart == null
                ? Duration.ZERO
                : Duration.between(since, newestStart.isBefore(now) ? newestStart : now);
    }

    int rollbacksOf(String time) {
        return rollbacks.getOrDefault(time, 0);
    }

    /** How long nine in ten of the latest instants of this kind took. */
    Optional<Duration> usualDuration(Action action) {
        return usualDurations.computeIfAbsent(PendingActivity.kind(action), kind -> {
            List<HudiInstant> done = timeline().completed(other -> PendingActivity.kind(other) == kind);
            List<Duration> latest = done.subList(Math.max(0, done.size() - DURATIONS_CONSULTED), done.size()).stream()
                    .flatMap(instant -> instant.duration().stream())
                    .sorted()
                    .toList();
            return latest.isEmpty() ? Optional.empty() : Optional.of(latest.get((latest.size() * 9 - 1) / 10));
        });
    }

    private static boolean fromVersion8(Table table, HudiTable hudi) {
        return table.version() == null ? !hudi.timeline().folder().equals(".hoodie") : table.version() >= 8;
    }

    /** The first release of those that write its version, for their defaults. */
    private static Version release(Table table, HudiTable hudi) {
        if (!fromVersion8(table, hudi)) {
            return new Version(0, 14, 0);
        }
        return new Version(1, table.version() != null && table.version() > 8 ? 1 : 0, 0);
    }
}

package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TimeTravel;
import dev.lakedoctor.table.layout.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Iceberg's earlier snapshots, which can be read until they expire. */
record IcebergTimeTravel(IcebergDialect dialect) implements TimeTravel {
    private static final int TAG_DAYS = 30;

    @Override
    public String current() {
        return dialect.name().catalogSql() + "." + dialect.name().sql();
    }

    @Override
    public String at(String version) {
        return current() + " VERSION AS OF " + Long.parseLong(version);
    }

    @Override
    public Remedy reading(Remedy remedy, List<String> versions, String query) {
        return remedy.running(query).onlyIf(dialect.checkName());
    }

    @Override
    public Availability availability(String version, Instant now) {
        Table table = dialect.table();
        Commit made = snapshot(version).orElse(null);
        if (made == null) {
            return table.layout().commits().size() < LayoutBuilder.MOST_COMMITS
                    ? Availability.gone("Snapshot " + version + " has expired.")
                    : Availability.until("Snapshot " + version + " is older than those that were read, so only the"
                            + " query tells whether it has expired.");
        }
        SnapshotFacts.Retention retention =
                table.lake() == null ? null : table.lake().retention();
        return Availability.until("Snapshot " + version + " has not expired."
                + (retention == null
                        ? " It can be read until expire_snapshots takes it."
                        : " Unless a tag or branch keeps it, expire_snapshots may take it "
                                + TimeTravel.from(made.time(), retention.keepMs(), now) + " (" + retention.setting()
                                + " is " + Words.duration(retention.keepMs()) + "). A call with older_than may take it"
                                + " sooner."));
    }

    private Optional<Commit> snapshot(String version) {
        return dialect.table().layout().commits().stream()
                .filter(commit -> commit.id().equals(version))
                .findFirst();
    }

    /** Iceberg counts a tag's age from its snapshot's commit, and not from when the tag was made. */
    @Override
    public Remedy keep(String version, Instant now) {
        long id = Long.parseLong(version);
        Optional<Long> days = snapshot(version)
                .map(made -> TAG_DAYS
                        + Math.max(0, Duration.between(made.time(), now).toDays()));
        return Remedy.safe("Tag the snapshot, so that expiry keeps it "
                        + days.map(kept -> "for " + kept + " days from its commit.")
                                .orElse("for as long as the tag lasts."))
                .running("ALTER TABLE " + current() + " CREATE TAG IF NOT EXISTS " + Sql.name("keep_" + id)
                        + " AS OF VERSION " + id
                        + days.map(kept -> " RETAIN " + kept + " DAYS").orElse(""))
                .onlyIf(dialect.checkName());
    }

    /** After REPLACE TABLE the snapshot is no ancestor of the current one, and rollback_to_snapshot would refuse it. */
    @Override
    public Remedy goBack(Remedy remedy, String version) {
        return remedy.noting("The schema and the partitioning stay as they are now. The undone snapshots stay readable"
                        + " until they expire.")
                .running(dialect.call("set_current_snapshot", "snapshot_id => " + Long.parseLong(version)))
                .onlyIf(remedy.precondition() + " " + dialect.nameAndCheck());
    }

    @Override
    public boolean restoresColumns() {
        return false;
    }
}

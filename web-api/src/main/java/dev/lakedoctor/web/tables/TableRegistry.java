package dev.lakedoctor.web.tables;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.Submissions;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.owners.Owners;
import dev.lakedoctor.web.storage.StorageRoots;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Registers, changes and removes watched tables. */
@Component
class TableRegistry {
    private final Database database;
    private final Tables tables;
    private final StorageRoots roots;
    private final Submissions submissions;
    private final WriterProperties writerProperties;
    private final ScanSettings settings;
    private final Owners owners;

    TableRegistry(
            Database database,
            Tables tables,
            StorageRoots roots,
            Submissions submissions,
            WriterProperties writerProperties,
            ScanSettings settings,
            Owners owners) {
        this.database = database;
        this.tables = tables;
        this.roots = roots;
        this.submissions = submissions;
        this.writerProperties = writerProperties;
        this.settings = settings;
        this.owners = owners;
    }

    /** Registers a table, unless one is registered at its path. */
    Optional<UUID> add(TableRequest request) {
        Definition table = define(request, null);
        UUID id = UUID.randomUUID();
        int added = database.update("""
                insert into tables (name, path, place, schedule, paused, writer_properties, thresholds, next_scan_at, id)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict (place) do nothing""", table.columns(firstScan(table, id), id));
        owners.assignTable(id);
        return added == 0 ? Optional.empty() : Optional.of(id);
    }

    @Transactional
    void change(UUID id, TableRequest request) {
        database.ids("select id from tables where id = ? for no key update", id);
        WatchedTable old = tables.get(id);
        if (request.catalog() != null
                || request.table() != null
                || (old.table() != null
                        && request.path() != null
                        && !request.path().equals(old.path())
                        && !old.declared())) {
            throw new BadInputException(
                    "A table's name in its catalog cannot be changed, and neither can the path of a table that has one. Register the other table.");
        }
        Definition table = define(request, old);
        boolean moved = !table.path().equals(old.path());
        boolean sameTimes = !moved && !old.paused() && table.schedule().equals(old.schedule());
        try {
            database.update("""
                    update tables set name = ?, path = ?, place = ?, schedule = ?, paused = ?, writer_properties = ?,
                        thresholds = ?, next_scan_at = ?
                    where id = ?""", table.columns(sameTimes ? old.nextScanAt() : firstScan(table, id), id));
        } catch (DuplicateKeyException taken) {
            throw Problem.CONFLICT.because("Another table is registered at " + table.path() + ".");
        }
        owners.assignTable(id);
        if (old.retiredAt() != null && !table.paused()) {
            database.update(
                    "update tables set retired_at = null, summary = default, last_scan_at = null where id = ?", id);
        }
        if (moved) {
            database.update(
                    "update tables set health = default, summary = default, last_scan_asked = now(),"
                            + " last_scan_id = null, last_scan_at = null where id = ?",
                    id);
        }
        if (!table.name().equals(old.name())) {
            database.update("update tracked_findings set subject = ? where table_id = ?", table.name(), id);
        }
    }

    /** Has the next scan take whatever is at the table's path for the table, and not for a loss. */
    void markReplaced(UUID id) {
        database.update("""
                update tables set replaced_after = (
                    select max(created_at) from analyses where table_id = tables.id and source = 'scan')
                where id = ?""", id);
    }

    /** The scans go first: one that is finishing holds its own row, and then asks for the table's. */
    @Transactional
    void remove(UUID id) {
        database.update("delete from analyses where table_id = ?", id);
        database.update("delete from tables where id = ?", id);
    }

    private @Nullable Instant firstScan(Definition table, UUID id) {
        return Schedule.parse(table.schedule())
                .first(Instant.now(), id, settings.spread())
                .orElse(null);
    }

    private Definition define(TableRequest request, @Nullable WatchedTable old) {
        String path = old != null && request.path() == null ? old.path() : roots.admit(request.path());
        if (path.length() > 1000) {
            throw new BadInputException("A table's path may have at most 1,000 characters.");
        }
        String folder = Location.parse(path).name();
        String name = Objects.requireNonNullElse(request.name(), old == null ? "" : old.name());
        String schedule = Objects.requireNonNullElse(request.schedule(), old == null ? "" : old.schedule());
        Map<String, Double> thresholds =
                Objects.requireNonNullElse(request.thresholds(), old == null ? Map.of() : old.thresholds());
        if (request.thresholds() != null) {
            submissions.validate(thresholds);
        }
        return new Definition(
                Words.clip(Secrets.mask(name.isBlank() ? folder : name.strip()), 300),
                path,
                schedule.isBlank() ? settings.schedule() : schedule.strip(),
                Objects.requireNonNullElse(request.paused(), old != null && old.paused()),
                request.writerProperties() != null
                        ? writerProperties.masked(request.writerProperties())
                        : old == null ? Map.of() : old.writerProperties(),
                new TreeMap<>(thresholds));
    }

    private record Definition(
            String name,
            String path,
            String schedule,
            boolean paused,
            Map<String, String> writerProperties,
            Map<String, Double> thresholds) {
        @Nullable
        Object[] columns(@Nullable Instant nextScan, UUID id) {
            return new @Nullable Object[] {
                name,
                path,
                StorageRoots.place(path),
                schedule,
                paused,
                Json.write(writerProperties),
                Json.write(thresholds),
                nextScan,
                id
            };
        }
    }
}

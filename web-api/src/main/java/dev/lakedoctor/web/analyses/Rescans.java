package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.table.changes.WatchedTableReader;
import dev.lakedoctor.table.changes.WatchedTableReader.Depth;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reads a watched table against its last scan, which spares reading an unchanged one and tells a lost one from an empty path. */
@Component
final class Rescans {
    private final WatchedTableReader reader;
    private final StoredFacts facts;
    private final Database database;
    private final StorageRoots roots;
    private final CatalogAccess catalogs;

    Rescans(Analyzer analyzer, StoredFacts facts, Database database, StorageRoots roots, CatalogAccess catalogs) {
        this.reader = new WatchedTableReader(analyzer);
        this.facts = facts;
        this.database = database;
        this.roots = roots;
        this.catalogs = catalogs;
    }

    /** A scan from before the table's path was changed, or the table replaced on purpose, says nothing of this one. */
    Facts read(UUID table, AnalysisSpec spec, Options options) {
        Optional<LastScan> last = database.one(
                        """
                        select id, request, exists (
                            select from analyses later
                            where later.table_id = scan.table_id and later.created_at > scan.created_at
                                and later.status = 'failed') as failed_since
                        from analyses scan join analysis_results using (id)
                        where table_id = ? and source = 'scan' and not exists (
                            select from tables where tables.id = table_id and replaced_after >= scan.created_at)
                        order by created_at desc limit 1""",
                        row -> new LastScan(
                                row.id("id"), row.json("request", AnalysisSpec.class), row.flag("failed_since")),
                        table)
                .filter(scan -> scan.spec().paths().equals(spec.paths()));
        boolean mayStand = last.filter(scan -> !scan.failedSince()).isPresent();
        Facts before = last.flatMap(scan -> facts.of(scan.id())).orElse(null);
        Depth depth = spec.full() ? Depth.FULL : mayStand ? Depth.CHANGES : Depth.USUAL;
        return spec.table() == null
                ? reader.read(roots.admit(spec.paths().get(0)), before, depth, options)
                : reader.read(catalogs.resolve(spec.table()), before, depth, options);
    }

    private record LastScan(UUID id, AnalysisSpec spec, boolean failedSince) {}
}

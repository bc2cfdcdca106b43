package dev.lakedoctor.web.tables;

import dev.lakedoctor.web.analyses.Analysis;
import dev.lakedoctor.web.analyses.QueuedResponses;
import dev.lakedoctor.web.analyses.QueuesAnalysis;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageAccess;
import dev.lakedoctor.web.tablecatalogs.NamedTable;
import dev.lakedoctor.web.work.WorkerPool;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tables")
class TableRoutes {
    private final Tables tables;
    private final TableRegistry registry;
    private final CatalogTables catalogTables;
    private final Scans scans;
    private final Trends trends;
    private final QueuedResponses responses;
    private final StorageAccess storage;
    private final Database database;

    TableRoutes(
            Tables tables,
            TableRegistry registry,
            CatalogTables catalogTables,
            Scans scans,
            Trends trends,
            QueuedResponses responses,
            StorageAccess storage,
            Database database) {
        this.tables = tables;
        this.registry = registry;
        this.catalogTables = catalogTables;
        this.scans = scans;
        this.trends = trends;
        this.responses = responses;
        this.storage = storage;
        this.database = database;
    }

    @Operation(summary = "List the watched tables, worst first")
    @GetMapping
    Page<WatchedTable> listTables(
            @ParameterObject TableQuery query, @ParameterObject Sorting sorting, @ParameterObject Paging paging) {
        return tables.list(query, sorting, paging);
    }

    @Operation(summary = "Count the watched tables by health")
    @GetMapping("/counts")
    Map<String, Long> countTables() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (TableHealth health : TableHealth.values()) {
            counts.put(
                    health.label(),
                    database.count("select count(*) from tables where health = ? and retired_at is null", health));
        }
        return counts;
    }

    @Operation(summary = "Register a table, by its path or by its name in a configured catalog")
    @ResponseStatus(HttpStatus.CREATED)
    @PostMapping
    ResponseEntity<WatchedTable> registerTable(@RequestBody TableRequest request) {
        UUID id = NamedTable.of(request.catalog(), request.table())
                .map(name -> catalogTables.register(name, request))
                .or(() -> registry.add(request))
                .orElseThrow(() -> Problem.CONFLICT.because(request.path() + " is already registered, as the table "
                        + tables.at(String.valueOf(request.path())).orElse(null) + "."));
        return ResponseEntity.created(URI.create("/api/v1/tables/" + id)).body(tables.get(id));
    }

    @Operation(summary = "Find the tables under a prefix, and register them if asked")
    @PostMapping("/discoveries")
    Discovery discoverTables(@RequestBody Discovery.Request request) {
        if (request.schedule() != null) {
            Schedule.parse(request.schedule());
        }
        Discovery discovery = storage.ofFolder(request.prefix(), TableSearch::under);
        Set<String> chosen = request.paths() == null ? null : new HashSet<>(request.paths());
        List<Discovery.Found> found = new ArrayList<>();
        for (Discovery.Found table : discovery.tables()) {
            if (Objects.requireNonNullElse(request.register(), false)
                    && (chosen == null || chosen.contains(table.path()))) {
                registry.add(TableRequest.at(table.path(), request.schedule()));
            }
            found.add(new Discovery.Found(
                    table.path(), table.format(), tables.at(table.path()).orElse(null)));
        }
        return new Discovery(found, discovery.complete(), discovery.note());
    }

    @Operation(summary = "Get a watched table")
    @GetMapping("/{id}")
    WatchedTable getTable(@PathVariable UUID id) {
        return tables.get(id);
    }

    @Operation(summary = "Change, pause or resume a table")
    @PatchMapping("/{id}")
    WatchedTable changeTable(@PathVariable UUID id, @RequestBody TableRequest request) {
        if (!request.equals(TableRequest.changing(null, request.paused()))) {
            refuseIfDeclared(id);
        }
        registry.change(id, request);
        return tables.get(id);
    }

    @Operation(summary = "Stop watching a table, and delete its scans and findings")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @DeleteMapping("/{id}")
    void removeTable(@PathVariable UUID id) {
        refuseIfDeclared(id);
        registry.remove(id);
    }

    @Operation(summary = "Scan a table now")
    @QueuesAnalysis
    @PostMapping("/{id}/scans")
    ResponseEntity<Analysis> scanTable(
            @PathVariable UUID id,
            @RequestParam(defaultValue = "false") boolean wait,
            @Parameter(
                            description =
                                    "Whether the table was replaced on purpose, so that the change is not reported as data loss")
                    @RequestParam(defaultValue = "false")
                    boolean replaced,
            @Parameter(description = "Whether to verify every file, even if the table is unchanged since its last scan")
                    @RequestParam(defaultValue = "false")
                    boolean full) {
        if (replaced) {
            registry.markReplaced(id);
        }
        return responses.to(scans.queue(WorkerPool.ANALYSES, tables.get(id), full), wait);
    }

    @Operation(summary = "List a table's measurements over time, those that will cross a threshold first")
    @GetMapping("/{id}/trends")
    Page<Trend> listTrends(@PathVariable UUID id, @ParameterObject Paging paging) {
        return Page.of(trends.of(tables.get(id).id()), paging);
    }

    private void refuseIfDeclared(UUID id) {
        WatchedTable table = tables.get(id);
        if (table.declared()) {
            throw Problem.CONFLICT.because(
                    table.name()
                            + " is declared in the configuration (lakedoctor.tables). Change it there; here it can only be paused.");
        }
    }
}

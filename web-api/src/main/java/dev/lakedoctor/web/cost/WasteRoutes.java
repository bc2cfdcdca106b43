package dev.lakedoctor.web.cost;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.findings.FixResult;
import io.swagger.v3.oas.annotations.Operation;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class WasteRoutes {
    private final FleetWaste waste;
    private final Fixes fixes;
    private final Database database;

    WasteRoutes(FleetWaste waste, Fixes fixes, Database database) {
        this.waste = waste;
        this.fixes = fixes;
        this.database = database;
    }

    @Operation(summary = "Rank waste by remedy, owner, job or cause. What would save most in a month comes first")
    @GetMapping("/waste")
    Page<WasteRow> listWaste(
            @RequestParam(defaultValue = "remedy") WasteGrouping by,
            @ParameterObject WasteQuery query,
            @ParameterObject Paging paging) {
        return waste.rank(query.scope(), by, paging);
    }

    @Operation(summary = "Sum what the runs of a period paid for, used and wasted")
    @GetMapping("/waste/totals")
    WasteTotals getWasteTotals(@ParameterObject WasteQuery query) {
        return waste.totals(query.scope());
    }

    @Operation(summary = "Download a whole ranking of waste as CSV")
    @GetMapping("/waste/export")
    ResponseEntity<byte[]> exportWaste(
            @RequestParam(defaultValue = "remedy") WasteGrouping by, @ParameterObject WasteQuery query) {
        return ResponseEntity.ok()
                .contentType(new MediaType("text", "csv", UTF_8))
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"waste-by-" + by.label() + ".csv\"")
                .body(WasteCsv.of(waste.rankAll(query.scope(), by)).getBytes(UTF_8));
    }

    @Operation(summary = "List what came of the changes to a job's settings after its findings, newest first")
    @GetMapping("/jobs/{id}/fixes")
    Page<FixResult> listJobFixes(@PathVariable UUID id, @ParameterObject Paging paging) {
        return Page.of(fixes.ofJob(existing("job", id)), paging);
    }

    @Operation(summary = "List what came of the changes to a table after its findings, newest first")
    @GetMapping("/tables/{id}/fixes")
    Page<FixResult> listTableFixes(@PathVariable UUID id, @ParameterObject Paging paging) {
        return Page.of(fixes.ofTable(existing("table", id)), paging);
    }

    private UUID existing(String kind, UUID id) {
        if (database.count("select count(*) from " + kind + "s where id = ?", id) == 0) {
            throw Problem.NOT_FOUND.because("There is no " + kind + " " + id + ".");
        }
        return id;
    }
}

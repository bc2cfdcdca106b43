package dev.lakedoctor.web.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.settings.SettingsFile;
import dev.lakedoctor.core.format.SmallFilesFormat;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.table.smallfiles.SmallFilesAnalyzer;
import dev.lakedoctor.web.analyses.Submissions;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/small-files")
class SmallFilesRoutes {
    private static final String CATALOG =
            "A configured catalog, in which the path is a table's name such as sales.orders";

    private final CatalogAccess catalogs;
    private final Options options;
    private final Tables tables;

    SmallFilesRoutes(CatalogAccess catalogs, Options options, Tables tables) {
        this.catalogs = catalogs;
        this.tables = tables;
        this.options = options;
    }

    @Operation(summary = "Say where the small files of a table or folder are, what made them, and how to merge them")
    @GetMapping
    SmallFilesReport getSmallFiles(
            @RequestParam String path,
            @Parameter(description = CATALOG) @RequestParam(required = false) @Nullable String catalog,
            @ParameterObject Sizes sizes) {
        SmallFilesRequest request = SmallFilesRequest.of(sizes.depth(), sizes.smallBelow(), sizes.target());
        return catalogs.ofFiles(
                path,
                catalog,
                options,
                (folder, table, reading) ->
                        SmallFilesAnalyzer.of(table, request, reading, List.of(), writerSettings(folder)));
    }

    @Operation(summary = "Get the small-files report in one of the command line's formats")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "*/*", schema = @Schema(type = "string")))
    @GetMapping("/report")
    ResponseEntity<byte[]> getSmallFilesReport(
            @RequestParam String path,
            @Parameter(description = CATALOG) @RequestParam(required = false) @Nullable String catalog,
            @ParameterObject Sizes sizes,
            @RequestParam(defaultValue = "text") SmallFilesFormat format) {
        String type = switch (format) {
            case CSV -> "text/csv";
            case JSON -> MediaType.APPLICATION_JSON_VALUE;
            case TEXT, PLAN -> MediaType.TEXT_PLAIN_VALUE;
        };
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.valueOf(type), UTF_8))
                .body(format.render(getSmallFiles(path, catalog, sizes)).getBytes(UTF_8));
    }

    /** Those that the table at a path is registered with, if it is watched. */
    private List<SettingsFile> writerSettings(String path) {
        return tables.at(path).map(tables::get).stream()
                .map(table -> new SettingsFile(
                        Submissions.WRITER_SETTINGS, SettingsFile.Kind.WRITER, table.writerProperties()))
                .toList();
    }

    /** The options of {@code lakedoctor small-files}. A size is such as {@code 32MiB}. */
    record Sizes(
            @Nullable Integer depth,
            @Nullable String smallBelow,
            @Nullable String target) {}
}

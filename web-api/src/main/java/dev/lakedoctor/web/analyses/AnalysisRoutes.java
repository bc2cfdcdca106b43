package dev.lakedoctor.web.analyses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.core.report.Comparison;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/analyses")
class AnalysisRoutes {
    private static final String FILES = MediaType.MULTIPART_FORM_DATA_VALUE;
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;

    private final Analyses analyses;
    private final Submissions submissions;
    private final QueuedResponses responses;
    private final Database database;

    AnalysisRoutes(Analyses analyses, Submissions submissions, QueuedResponses responses, Database database) {
        this.analyses = analyses;
        this.submissions = submissions;
        this.responses = responses;
        this.database = database;
    }

    @Operation(summary = "Analyse uploaded files, storage paths, pasted text or a run on the History Server")
    @TakesEvidence
    @QueuesAnalysis
    @PostMapping(consumes = JSON)
    ResponseEntity<Analysis> createAnalysis(
            @RequestBody AnalysisRequest request,
            @ParameterObject AnalysisParameters parameters,
            @RequestParam(defaultValue = "false") boolean wait)
            throws IOException {
        return responses.to(submissions.request(request, parameters, null), wait);
    }

    @Hidden
    @PostMapping(consumes = FILES)
    ResponseEntity<Analysis> upload(
            HttpServletRequest form, AnalysisParameters parameters, @RequestParam(defaultValue = "false") boolean wait)
            throws IOException {
        return responses.to(submissions.upload(UploadForm.of(form), parameters, null), wait);
    }

    @Operation(
            summary =
                    "Create a new analysis from this one, adding evidence, an asOf time, a time zone or an exit status")
    @TakesEvidence
    @QueuesAnalysis
    @PostMapping(path = "/{id}/evidence", consumes = JSON)
    ResponseEntity<Analysis> addEvidence(
            @PathVariable UUID id,
            @RequestBody(required = false) @Nullable AnalysisRequest request,
            @ParameterObject AnalysisParameters parameters,
            @RequestParam(defaultValue = "false") boolean wait)
            throws IOException {
        return responses.to(
                submissions.request(request == null ? AnalysisRequest.EMPTY : request, parameters, id), wait);
    }

    @Hidden
    @PostMapping(path = "/{id}/evidence", consumes = FILES)
    ResponseEntity<Analysis> uploadEvidence(
            @PathVariable UUID id,
            HttpServletRequest form,
            AnalysisParameters parameters,
            @RequestParam(defaultValue = "false") boolean wait)
            throws IOException {
        return responses.to(submissions.upload(UploadForm.of(form), parameters, id), wait);
    }

    @Operation(summary = "List analyses, newest first, without their reports")
    @GetMapping
    Page<Analysis> listAnalyses(
            @ParameterObject AnalysisQuery query, @ParameterObject Sorting sorting, @ParameterObject Paging paging) {
        return analyses.list(query, sorting, paging);
    }

    @Operation(summary = "Get an analysis, with its report once it is done")
    @GetMapping("/{id}")
    Analysis getAnalysis(@PathVariable UUID id) {
        return analyses.get(id);
    }

    @Operation(summary = "Get the report as the command line writes it")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "*/*", schema = @Schema(type = "string")))
    @GetMapping("/{id}/report")
    ResponseEntity<byte[]> getReport(
            @PathVariable UUID id,
            @RequestParam(defaultValue = "json") Format format,
            @RequestParam(required = false) Snippet.@Nullable Form form) {
        Report report = analyses.report(id);
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.valueOf(format.mediaType()), UTF_8))
                .header(HttpHeaders.CONTENT_DISPOSITION, "inline; filename=report-" + id + "." + format.extension())
                .body(format.render(form == null ? report : report.preferring(form))
                        .getBytes(UTF_8));
    }

    @Operation(summary = "Compare this analysis's run with that of another analysis")
    @GetMapping("/{id}/compare/{other}")
    Comparison compareAnalyses(@PathVariable UUID id, @PathVariable UUID other) {
        return analyses.compare(id, other);
    }

    @Operation(summary = "Delete an analysis with its facts, report and findings")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @DeleteMapping("/{id}")
    void deleteAnalysis(@PathVariable UUID id) {
        if (database.update("delete from analyses where id = ?", id) == 0) {
            throw Problem.NOT_FOUND.because("There is no analysis " + id + ".");
        }
    }
}

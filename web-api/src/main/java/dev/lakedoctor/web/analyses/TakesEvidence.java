package dev.lakedoctor.web.analyses;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes, for OpenAPI, a route that one method serves for JSON and a hidden one for files. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@RequestBody(
        required = true,
        content = {
            @Content(mediaType = "application/json", schema = @Schema(implementation = AnalysisRequest.class)),
            @Content(mediaType = "multipart/form-data", schema = @Schema(implementation = UploadForm.class))
        })
@interface TakesEvidence {}

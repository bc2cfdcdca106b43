package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.ReceivedFacts;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
class BackfillRoutes {
    private static final int LONGEST_NAME = 500;
    private static final int LONGEST_STATE = 50_000;

    private final BackfilledLogs logs;

    BackfillRoutes(BackfilledLogs logs) {
        this.logs = logs;
    }

    @Operation(summary = "Add an application that the Spark backfill has read to its job's history, with no alert")
    @PostMapping(path = "/api/v1/backfilled-runs", consumes = MediaType.APPLICATION_JSON_VALUE)
    BackfilledRun addBackfilledRun(@RequestBody BackfillRequest request) {
        JsonNode facts = request.facts();
        if (facts == null || !facts.isObject()) {
            throw new BadInputException("Send 'application', 'state' and 'facts', as the Spark backfill does.");
        }
        return logs.add(
                text("application", request.application(), LONGEST_NAME),
                text("state", request.state(), LONGEST_STATE),
                ReceivedFacts.read(facts));
    }

    private static String text(String field, @Nullable String value, int longest) {
        if (value == null || value.isBlank() || value.length() > longest || value.indexOf('\0') >= 0) {
            throw new BadInputException(
                    "'" + field + "' must be a text of 1 to " + Words.number(longest) + " characters.");
        }
        return value;
    }

    /**
     * One application.
     *
     * @param application the name that its logs' files share
     * @param state the names and sizes of those files
     */
    record BackfillRequest(
            @Nullable String application,
            @Nullable String state,
            @Schema(implementation = Object.class) @Nullable JsonNode facts) {}
}

package dev.lakedoctor.web.analyses;

import dev.lakedoctor.web.api.Problem;
import java.net.URI;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponseException;

/** How a route answers once it has queued an analysis. */
@Component
public final class Answers {
    private final Analyses analyses;

    Answers(Analyses analyses) {
        this.analyses = analyses;
    }

    /** 202 and the queued analysis, or after waiting 200 and the finished one. Unusable evidence is then a problem. */
    public ResponseEntity<Analysis> to(Analysis queued, boolean wait) {
        URI location = URI.create("/api/v1/analyses/" + queued.id());
        Analysis analysis = wait ? analyses.await(queued.id()) : queued;
        if (analysis.error() != null && analysis.tableId() == null && analyses.wasRefused(analysis.id())) {
            ErrorResponseException refusal = Problem.UNUSABLE_EVIDENCE.because(analysis.error());
            refusal.getBody().setProperty("id", analysis.id());
            refusal.getHeaders().setLocation(location);
            throw refusal;
        }
        return ResponseEntity.status(analysis.status().finished() ? HttpStatus.OK : HttpStatus.ACCEPTED)
                .location(location)
                .body(analysis);
    }
}

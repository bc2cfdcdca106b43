package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Sends runs to the service. A run that it refuses fails alone, and a service that takes none fails the job. */
final class ServiceConnection {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .connectTimeout(Duration.ofSeconds(15))
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(10);
    private static final int MOST_FAILURES = 3;
    private static final int NO_ANSWER = 0;

    private final String url;
    private final @Nullable String token;

    ServiceConnection(String url, @Nullable String token) {
        this.url = url;
        this.token = token;
    }

    /**
     * Makes sure that the service would take a run.
     *
     * @throws BadInputException if not
     */
    void check() throws InterruptedException {
        Answer answer = probe();
        if (!answer.isUp() && answer.status() != 429) {
            throw new BadInputException(answer.describe());
        }
    }

    /** The result, with what came of sending it. A log that may still grow, or was not read whole, is held back. */
    LogResult send(LogResult result) throws InterruptedException {
        ApplicationLog files = result.files();
        if (files == null || result.facts() == null || result.error() != null || !result.settled()) {
            return result;
        }
        String body = Json.write(new Request(files.application(), files.state(), result.facts()));
        Instant deadline = Instant.now().plus(LONGEST_OUTAGE);
        for (int failures = 0; ; ) {
            Answer answer = post(body);
            int status = answer.status();
            if (status / 100 == 2) {
                return result.sent(url);
            }
            // A body that is too large can show as a broken connection, so the service is asked whether it is up.
            boolean ownFault = (status == NO_ANSWER || status >= 500) && probe().isUp();
            failures += ownFault ? 1 : 0;
            if (status == 400 || status == 413 || status == 422 || failures == MOST_FAILURES) {
                return result.withError("It was not sent. " + answer.describe());
            }
            boolean lasting = status != NO_ANSWER && status != 429 && status < 500;
            if (lasting || Instant.now().isAfter(deadline)) {
                throw new BadInputException(answer.describe());
            }
            Thread.sleep(answer.pause().toMillis());
        }
    }

    /** The route refuses an empty request with 400 only once it has accepted the token. */
    private Answer probe() throws InterruptedException {
        return post("{}");
    }

    private Answer post(String body) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + "/api/v1/backfilled-runs"))
                .timeout(Duration.ofMinutes(5))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            long seconds = response.headers()
                    .firstValue("Retry-After")
                    .filter(text -> text.matches("\\d{1,2}"))
                    .map(Long::valueOf)
                    .orElse(2L);
            return new Answer(url, response.statusCode(), detail(response.body()), Duration.ofSeconds(seconds));
        } catch (IOException failure) {
            return new Answer(url, NO_ANSWER, failure.toString(), Duration.ofSeconds(2));
        }
    }

    private static String detail(String body) {
        try {
            return Words.clip(Json.read(body, JsonNode.class).path("detail").asString(""), 500);
        } catch (JacksonException notOurs) {
            return "";
        }
    }

    record Request(String application, String state, Facts facts) {}

    private record Answer(String url, int status, String detail, Duration pause) {
        boolean isUp() {
            return status == 400 && !detail.isEmpty();
        }

        String describe() {
            return status == NO_ANSWER
                    ? url + " did not answer (" + detail + ")."
                    : url + " answered " + status + ". " + (detail.isEmpty() ? "Is that lakedoctor's address?" : detail)
                            + (status == 401 ? " Name its file with --token-file." : "");
        }
    }
}

package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriComponentsBuilder;

/** The Spark History Server that the configuration names. No request can point the service at another. */
@Component
final class HistoryServer {
    private static final Pattern APPLICATION_ID = Pattern.compile("\\w[\\w.-]{0,200}");

    private final @Nullable URI address;

    HistoryServer(AnalysisSettings settings) {
        address = settings.historyServer();
    }

    /**
     * Where the zip of an application's event logs is.
     *
     * @throws BadInputException if there is no History Server, or that is no application id
     */
    URI logsOf(String application) {
        if (address == null) {
            throw new BadInputException("No History Server is configured. Start the service with one, as in"
                    + " LAKEDOCTOR_HISTORY_SERVER=http://history:18080");
        }
        if (!APPLICATION_ID.matcher(application).matches()) {
            throw new BadInputException(
                    "'" + application + "' is not an application id, such as application_1766692800000_0042.");
        }
        return UriComponentsBuilder.fromUri(address)
                .pathSegment("api", "v1", "applications", application, "logs")
                .build()
                .toUri();
    }

    InputStream fetch(String application) throws IOException, InterruptedException {
        HttpResponse<InputStream> response;
        try {
            response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(Duration.ofSeconds(10))
                    .build()
                    .send(
                            HttpRequest.newBuilder(logsOf(application)).build(),
                            HttpResponse.BodyHandlers.ofInputStream());
        } catch (IOException failure) {
            throw new BadInputException(
                    application + ": the History Server at " + address + " cannot be reached (" + failure + ").");
        }
        if (response.statusCode() != HttpStatus.OK.value()) {
            response.body().close();
            throw new BadInputException(application + ": the History Server at " + address
                    + (response.statusCode() == HttpStatus.NOT_FOUND.value()
                            ? " has no such application."
                            : " answered with status " + response.statusCode() + "."));
        }
        return response.body();
    }
}

package dev.lakedoctor.web.alerts;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Component;

/** Posts one message. The signature covers its id, the time and the body, so that none can be replayed or changed. */
@Component
final class WebhookSender {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    /** An error never holds the destination's URL. */
    Delivery post(Destination destination, UUID id, String body) {
        String time = Long.toString(Instant.now().getEpochSecond());
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(destination.url()))
                    .timeout(TIMEOUT)
                    .header("Content-Type", "application/json")
                    .header("webhook-id", id.toString())
                    .header("webhook-timestamp", time)
                    .POST(HttpRequest.BodyPublishers.ofString(body));
            if (!destination.secret().isBlank()) {
                request.header("webhook-signature", sign(destination.secret(), id + "." + time + "." + body));
            }
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return HttpStatusCode.valueOf(response.statusCode()).is2xxSuccessful()
                    ? Delivery.DONE
                    : Delivery.failed("it answered with status " + response.statusCode());
        } catch (IOException | IllegalArgumentException failure) {
            return Delivery.failed(
                    "it could not be reached (" + failure.getClass().getSimpleName() + ")");
        } catch (InterruptedException stopping) {
            return Delivery.failed("the service stopped while sending");
        }
    }

    private static String sign(String secret, String content) {
        return "v1,"
                + Base64.getEncoder().encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmac(content));
    }
}

package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The service that runs are sent to. Each JVM reads the token for itself, so that it never passes through Spark. */
record Service(String url, @Nullable String tokenFile) implements Serializable {
    private static final int LONGEST_TOKEN = 4096;

    /** A URL as it is recorded. It may hold no password or query, since Spark shows a job's arguments. */
    static String checked(String given) {
        try {
            URI url = new URI(given);
            if (Set.of("http", "https").contains(String.valueOf(url.getScheme()))
                    && url.getHost() != null
                    && url.getUserInfo() == null
                    && url.getQuery() == null
                    && url.getFragment() == null) {
                return given.endsWith("/") ? given.substring(0, given.length() - 1) : given;
            }
        } catch (URISyntaxException wrong) {
            // Refused below, like any other.
        }
        throw new BadInputException(
                "--server needs a URL such as https://lakedoctor.example.com, with no user or query.");
    }

    ServiceConnection connect(Analyzer analyzer) {
        if (tokenFile == null) {
            return new ServiceConnection(url, null);
        }
        try (InputStream bytes = analyzer.locate(tokenFile).open()) {
            String token = new String(bytes.readNBytes(LONGEST_TOKEN), StandardCharsets.UTF_8).strip();
            // Checked here, because the HTTP client would quote a header that it refuses.
            if (!token.matches("[!-~]+")) {
                throw new BadInputException(tokenFile + ": it must hold a token and nothing else.");
            }
            return new ServiceConnection(url, token);
        } catch (IOException failure) {
            throw BadInputException.unreadable(tokenFile, failure);
        }
    }
}

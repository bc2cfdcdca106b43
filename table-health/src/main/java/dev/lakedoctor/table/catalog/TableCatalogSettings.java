package dev.lakedoctor.table.catalog;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the operator says of one catalog. docs/table-catalogs.md tells which settings each type takes. */
public record TableCatalogSettings(
        @Nullable String type,
        @Nullable String uri,
        @Nullable String sparkCatalog,
        @Nullable Duration timeout,
        @Nullable String kerberosPrincipal,
        boolean tls,
        @Nullable String region,
        @Nullable String catalogId,
        @Nullable String accessKeyId,
        @Nullable String secretAccessKey,
        @Nullable String warehouse,
        @Nullable String token,
        @Nullable String credential,
        @Nullable String scope,
        @Nullable String oauth2ServerUri,
        @Nullable String signingName,
        @Nullable Map<String, String> properties) {

    /** How long to wait for a connection, and then for each answer. */
    public Duration patience() {
        return Objects.requireNonNullElse(timeout, Duration.ofSeconds(30));
    }

    public boolean hasWebUri() {
        return uri != null && uri.matches("https?://[^/\\s]\\S*");
    }

    /** The secrets themselves, longest first, since a server's error may quote one in a form that no pattern knows. */
    List<String> secrets() {
        String clientSecret = credential == null ? null : credential.substring(credential.indexOf(':') + 1);
        return Stream.of(credential, clientSecret, token, secretAccessKey)
                .filter(Objects::nonNull)
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    @Override
    public String toString() {
        return "a catalog of the type " + type;
    }
}

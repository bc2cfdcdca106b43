package dev.lakedoctor.table.catalog;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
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
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[\\w.-]++}");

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
        Stream<String> ofProperties =
                Objects.requireNonNullElse(properties, Map.<String, String>of()).entrySet().stream()
                        .filter(property -> !Secrets.maskValue(property.getKey(), property.getValue())
                                .equals(property.getValue()))
                        // A server may quote a token without its scheme, or a client's secret without its id.
                        .flatMap(property -> Stream.of(
                                property.getValue(), property.getValue().replaceFirst("^[^ :]*[ :]", "")));
        return Stream.concat(Stream.of(credential, clientSecret, token, secretAccessKey), ofProperties)
                .filter(Objects::nonNull)
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** Whether a secret still holds {@code ${VARIABLE}}, as it does when the variable is not set. */
    boolean lacksSecret() {
        return secrets().stream().anyMatch(secret -> PLACEHOLDER.matcher(secret).find());
    }

    @Override
    public String toString() {
        return "a catalog of the type " + type;
    }
}

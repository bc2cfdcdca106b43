package dev.lakedoctor.web.access;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may use the service.
 *
 * @param adminToken the first token
 * @param readToken a token of the role read, for a caller that is set up with the service, as Prometheus is
 * @param requireLogin whether to refuse to start where nothing would turn login on
 * @param allowedHosts the names that the service is reached by, beside {@code localhost} and addresses
 */
@ConfigurationProperties("lakedoctor")
record AccessSettings(
        @DefaultValue("") String adminToken,
        @DefaultValue("") String readToken,
        @DefaultValue("false") boolean requireLogin,
        @DefaultValue List<String> allowedHosts,
        @Nullable Oidc oidc) {

    /**
     * Login through an OpenID Connect provider. Someone whose claim is in none of the three lists is refused.
     *
     * @param roleClaim the claim whose values the lists name; {@code *} in a list stands for any user
     */
    record Oidc(
            String issuer,
            String clientId,
            @DefaultValue("") String clientSecret,
            @DefaultValue({"openid", "profile", "email"}) List<String> scopes,
            @DefaultValue("groups") String roleClaim,
            @DefaultValue List<String> admins,
            @DefaultValue List<String> writers,
            @DefaultValue List<String> readers,
            @DefaultValue("12h") Duration sessionLength) {
        Oidc {
            if (issuer == null || clientId == null) {
                throw new IllegalArgumentException("it needs both an issuer and a client-id");
            }
        }
    }
}

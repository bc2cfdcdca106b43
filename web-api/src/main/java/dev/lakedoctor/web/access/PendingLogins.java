package dev.lakedoctor.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.web.AuthorizationRequestRepository;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2ParameterNames;
import org.springframework.security.oauth2.core.endpoint.PkceParameterNames;
import org.springframework.security.oauth2.core.oidc.endpoint.OidcParameterNames;
import org.springframework.web.util.WebUtils;

/**
 * Keeps an OIDC login in the browser while the user is at the provider, so that any replica can finish it and none
 * stores it. The cookie holds the login's state, nonce, PKCE verifier and redirect URI. It needs no signature: the
 * provider's answer and the ID token must match these values, and the rest of the request comes from the settings.
 */
final class PendingLogins implements AuthorizationRequestRepository<OAuth2AuthorizationRequest> {
    private static final String COOKIE = "lakedoctor-login";
    private static final Duration LIFETIME = Duration.ofMinutes(10);
    private static final Pattern VALUES =
            Pattern.compile("([\\w=-]++)\\.([\\w-]++)\\.([\\w-]++)\\.((?:[\\w-]{4})*+(?:[\\w-]{2,3})?)");

    private final Supplier<ClientRegistration> provider;

    PendingLogins(Supplier<ClientRegistration> provider) {
        this.provider = provider;
    }

    @Override
    public void saveAuthorizationRequest(
            OAuth2AuthorizationRequest login, HttpServletRequest request, HttpServletResponse response) {
        Map<String, Object> attributes = login.getAttributes();
        List<String> values = List.of(
                String.valueOf(login.getState()),
                String.valueOf(attributes.get(OidcParameterNames.NONCE)),
                String.valueOf(attributes.get(PkceParameterNames.CODE_VERIFIER)),
                Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(String.valueOf(login.getRedirectUri()).getBytes(UTF_8)));
        setCookie(String.join(".", values), LIFETIME, request, response);
    }

    /** Null unless this browser began the login that the provider answers. */
    @Override
    public @Nullable OAuth2AuthorizationRequest loadAuthorizationRequest(HttpServletRequest request) {
        Cookie cookie = WebUtils.getCookie(request, COOKIE);
        String state = request.getParameter(OAuth2ParameterNames.STATE);
        Matcher values = VALUES.matcher(cookie == null ? "" : cookie.getValue());
        if (state == null
                || !values.matches()
                || !MessageDigest.isEqual(state.getBytes(UTF_8), values.group(1).getBytes(UTF_8))) {
            return null;
        }
        ClientRegistration client = provider.get();
        return OAuth2AuthorizationRequest.authorizationCode()
                .authorizationUri(String.valueOf(client.getProviderDetails().getAuthorizationUri()))
                .clientId(client.getClientId())
                .scopes(client.getScopes())
                .state(state)
                .redirectUri(new String(Base64.getUrlDecoder().decode(values.group(4)), UTF_8))
                .attributes(Map.of(
                        OAuth2ParameterNames.REGISTRATION_ID, client.getRegistrationId(),
                        OidcParameterNames.NONCE, values.group(2),
                        PkceParameterNames.CODE_VERIFIER, values.group(3)))
                .build();
    }

    @Override
    public @Nullable OAuth2AuthorizationRequest removeAuthorizationRequest(
            HttpServletRequest request, HttpServletResponse response) {
        OAuth2AuthorizationRequest login = loadAuthorizationRequest(request);
        if (login != null) {
            setCookie("", Duration.ZERO, request, response);
        }
        return login;
    }

    private static void setCookie(
            String value, Duration lifetime, HttpServletRequest request, HttpServletResponse response) {
        ResponseCookie cookie = Credentials.cookie(COOKIE, value, request)
                .path("/login/oauth2")
                .maxAge(lifetime)
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }
}

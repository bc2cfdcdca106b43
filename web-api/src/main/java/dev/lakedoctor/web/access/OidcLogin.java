package dev.lakedoctor.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.access.AccessSettings.Oidc;
import dev.lakedoctor.web.api.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.oauth2.client.OAuth2LoginConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.ErrorResponseException;

/** Trades a login at the provider for a token that expires, so that every replica knows the user afterwards. */
final class OidcLogin implements Customizer<OAuth2LoginConfigurer<HttpSecurity>> {
    private static final String NAME = "oidc";
    static final String START = "/oauth2/authorization/" + NAME;

    private final Oidc oidc;
    private final Tokens tokens;

    /** Found at the first login, so that the service starts, and takes tokens, while the provider is down. */
    private final SingletonSupplier<ClientRegistration> provider;

    OidcLogin(Oidc oidc, Tokens tokens) {
        this.oidc = oidc;
        this.tokens = tokens;
        provider = SingletonSupplier.of(() -> discover(oidc));
    }

    @Override
    public void customize(OAuth2LoginConfigurer<HttpSecurity> login) {
        login.clientRegistrationRepository(id -> id.equals(NAME) ? provider.obtain() : null)
                .authorizationEndpoint(
                        start -> start.authorizationRequestRepository(new PendingLogins(provider::obtain)))
                .authorizedClientRepository(new HttpSessionOAuth2AuthorizedClientRepository())
                .withObjectPostProcessor(new StartFailures())
                .loginPage("/")
                .successHandler(this::signIn)
                .failureHandler((request, response, failure) ->
                        redirectWithError("The provider's answer was refused: " + failure.getMessage(), response));
    }

    private static ClientRegistration discover(Oidc oidc) {
        try {
            ClientRegistration.Builder client = ClientRegistrations.fromOidcIssuerLocation(oidc.issuer())
                    .registrationId(NAME)
                    .clientId(oidc.clientId())
                    .clientSecret(oidc.clientSecret())
                    .clientSettings(ClientRegistration.ClientSettings.builder()
                            .requireProofKey(true)
                            .build())
                    .scope(oidc.scopes());
            return (oidc.clientSecret().isEmpty()
                            ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                            : client)
                    .build();
        } catch (RuntimeException failure) {
            LoggerFactory.getLogger(OidcLogin.class)
                    .warn("OIDC discovery failed: {}", Secrets.mask(failure.toString()));
            throw Problem.UNAVAILABLE.because("The login provider " + oidc.issuer() + " cannot be used now.");
        }
    }

    private void signIn(HttpServletRequest request, HttpServletResponse response, Authentication login)
            throws IOException {
        // Spring has just put the provider's tokens into a session, and nothing needs them.
        HttpSession exchange = request.getSession(false);
        if (exchange != null) {
            exchange.invalidate();
        }
        if (!(login.getPrincipal() instanceof OidcUser user)) {
            redirectWithError("lakedoctor.oidc.scopes must hold openid.", response);
            return;
        }
        String name = Stream.of(user.getPreferredUsername(), user.getEmail(), user.getName())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        Optional<Role> role = roleOf(user);
        if (role.isEmpty()) {
            redirectWithError(
                    name + " has no role here: lakedoctor.oidc names none of their " + oidc.roleClaim() + ".",
                    response);
            return;
        }
        Instant end = Instant.now().plus(oidc.sessionLength());
        Credentials.keep(tokens.issue(name, role.get(), end, true).secret(), request, response);
        response.sendRedirect("/");
    }

    private Optional<Role> roleOf(OidcUser user) {
        boolean unverified = oidc.roleClaim().equals("email") && Objects.equals(user.getEmailVerified(), false);
        Object claim = unverified ? null : user.getClaims().get(oidc.roleClaim());
        Collection<?> held = claim instanceof Collection<?> many
                ? many
                : Stream.ofNullable(claim).toList();
        return Stream.of(Role.ADMIN, Role.WRITE, Role.READ)
                .filter(role -> holders(role).stream().anyMatch(holder -> holder.equals("*") || held.contains(holder)))
                .findFirst();
    }

    private List<String> holders(Role role) {
        return switch (role) {
            case ADMIN -> oidc.admins();
            case WRITE -> oidc.writers();
            case READ -> oidc.readers();
        };
    }

    private static void redirectWithError(String reason, HttpServletResponse response) throws IOException {
        response.sendRedirect("/?signInError=" + URLEncoder.encode(Words.clip(Secrets.mask(reason), 300), UTF_8));
    }

    /** A login that cannot start, as while the provider is down, would otherwise end in a bare 500. */
    private static final class StartFailures implements ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter> {
        @Override
        public <F extends OAuth2AuthorizationRequestRedirectFilter> F postProcess(F filter) {
            filter.setAuthenticationFailureHandler((request, response, failure) -> redirectWithError(
                    failure.getCause() instanceof ErrorResponseException down
                            ? String.valueOf(down.getBody().getDetail())
                            : "There is no such login provider.",
                    response));
            return filter;
        }
    }
}

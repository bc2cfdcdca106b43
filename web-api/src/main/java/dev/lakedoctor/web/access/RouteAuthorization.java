package dev.lakedoctor.web.access;

import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.HEAD;

import dev.lakedoctor.web.api.Problem;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.server.resource.introspection.BadOpaqueTokenException;
import org.springframework.security.oauth2.server.resource.introspection.OpaqueTokenIntrospector;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Which role each request needs. The dashboard's files and health need none, since they hold nothing of a user's. */
@Configuration(proxyBeanMethods = false)
class RouteAuthorization {
    private static final RequestMatcher HEALTH = PathPatternRequestMatcher.pathPattern("/actuator/health/**");
    private static final RequestMatcher DATA = new OrRequestMatcher(
            PathPatternRequestMatcher.pathPattern("/api/**"),
            PathPatternRequestMatcher.pathPattern("/actuator/**"),
            PathPatternRequestMatcher.pathPattern("/v3/**"),
            PathPatternRequestMatcher.pathPattern("/mcp/**"));
    private static final RequestMatcher LOGIN_STEPS = new OrRequestMatcher(
            PathPatternRequestMatcher.pathPattern("/oauth2/**"), PathPatternRequestMatcher.pathPattern("/login/**"));

    @Bean
    OpaqueTokenIntrospector tokenIntrospector(Tokens tokens) {
        return secret -> tokens.callerFor(secret).orElseThrow(() -> new BadOpaqueTokenException("unknown"));
    }

    /** Spring's firewall turns away paths with such as {@code //} or {@code ;} before any filter runs. */
    @Bean
    RequestRejectedHandler rejectedRequests(HandlerExceptionResolver handlerExceptionResolver) {
        return (request, response, rejected) -> handlerExceptionResolver.resolveException(
                request, response, null, Problem.BAD_REQUEST.because(String.valueOf(rejected.getMessage())));
    }

    @Bean
    SecurityFilterChain filters(
            HttpSecurity http,
            LoginRequirement login,
            AccessSettings settings,
            Tokens tokens,
            RateLimitFilter rate,
            HandlerExceptionResolver handlerExceptionResolver) {
        AuthenticationEntryPoint refuse = (request, response, failure) -> {
            rate.count(request, null);
            throw unauthorized(request, settings);
        };
        http.authorizeHttpRequests(requests -> requests.requestMatchers("/api/v1/tokens/**", "/api/v1/test-messages")
                        .hasAuthority(Role.ADMIN.name())
                        .requestMatchers("/api/v1/session", "/mcp/**")
                        .hasAuthority(Role.READ.name())
                        .requestMatchers(RouteAuthorization::changes)
                        .hasAuthority(Role.WRITE.name())
                        .requestMatchers(RouteAuthorization::holdsData)
                        .hasAuthority(Role.READ.name())
                        .anyRequest()
                        .permitAll())
                .oauth2ResourceServer(bearer -> bearer.opaqueToken(opaque -> {})
                        .bearerTokenResolver(request -> login.required() && (holdsData(request) || changes(request))
                                ? Credentials.of(request)
                                : null)
                        .authenticationEntryPoint(refuse))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(refuse)
                        .accessDeniedHandler((request, response, denied) -> {
                            throw Problem.FORBIDDEN.because("Your role does not allow this. Changes need the role"
                                    + " write, and tokens and test messages the role admin.");
                        }))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .logout(AbstractHttpConfigurer::disable)
                // Other sites are kept out by their Origin, which needs nothing of a script that calls the API.
                .csrf(AbstractHttpConfigurer::disable)
                .addFilterBefore(new ProblemFilter(handlerExceptionResolver), SecurityContextHolderFilter.class)
                .addFilterAfter(new CrossSiteFilter(settings, login), SecurityContextHolderFilter.class)
                .addFilterBefore(rate.byCaller(RouteAuthorization::holdsData), AuthorizationFilter.class);
        if (!login.required()) {
            http.anonymous(anyone -> anyone.principal(Caller.ANYONE).authorities(Caller.ANYONE.getAuthorities()));
        }
        if (settings.oidc() != null) {
            http.oauth2Login(new OidcLogin(settings.oidc(), tokens))
                    .addFilterBefore(rate.byAddress(LOGIN_STEPS), OAuth2AuthorizationRequestRedirectFilter.class);
        }
        return http.build();
    }

    private static boolean changes(HttpServletRequest request) {
        return !GET.matches(request.getMethod()) && !HEAD.matches(request.getMethod());
    }

    private static boolean holdsData(HttpServletRequest request) {
        return DATA.matches(request) && !HEALTH.matches(request);
    }

    private static ErrorResponseException unauthorized(HttpServletRequest request, AccessSettings settings) {
        ErrorResponseException refusal = Problem.UNAUTHORIZED.because(
                Credentials.of(request) == null
                        ? "This service needs a token, sent in the Authorization header after the word Bearer."
                        : "This token is unknown, expired or revoked.");
        refusal.getHeaders().set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        if (settings.oidc() != null) {
            refusal.getBody().setProperty("oidcLoginUrl", OidcLogin.START);
        }
        return refusal;
    }
}

package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An OpenID Connect provider at which one user is always logged in. */
final class LoopbackProvider implements AutoCloseable {
    static final String CLIENT = "lakedoctor";

    private final RSAKey key = new RSAKeyGenerator(2048).generate();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private volatile String user;
    private volatile String group;
    private volatile String nonce;
    private volatile String challenge;
    private volatile String redirect;

    LoopbackProvider() throws IOException, JOSEException {
        server.start();
    }

    /** Until this is called, it answers everything with 404. */
    void open() {
        answer(
                "/.well-known/openid-configuration",
                form -> Map.of(
                        "issuer",
                        issuer(),
                        "authorization_endpoint",
                        issuer() + "/authorize",
                        "token_endpoint",
                        issuer() + "/token",
                        "jwks_uri",
                        issuer() + "/keys",
                        "subject_types_supported",
                        List.of("public")));
        answer("/keys", form -> new JWKSet(key).toJSONObject());
        answer(
                "/token",
                form -> continuesLogin(form)
                        ? Map.of("access_token", "dummy", "token_type", "Bearer", "id_token", idToken())
                        : Map.of("error", "invalid_grant"));
        server.createContext("/authorize", exchange -> {
            try (exchange) {
                Map<String, List<String>> asked =
                        URLUtils.parseParameters(exchange.getRequestURI().getRawQuery());
                nonce = asked.get("nonce").get(0);
                challenge = asked.get("code_challenge").get(0);
                redirect = asked.get("redirect_uri").get(0);
                String reply = URLUtils.serializeParameters(Map.of("code", List.of("1"), "state", asked.get("state")));
                exchange.getResponseHeaders().set("Location", redirect + "?" + reply);
                exchange.sendResponseHeaders(302, -1);
            }
        });
    }

    String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void logIn(String name, String memberOf) {
        user = name;
        group = memberOf;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private boolean continuesLogin(Map<String, List<String>> form) {
        CodeVerifier verifier = new CodeVerifier(form.get("code_verifier").get(0));
        return form.get("redirect_uri").equals(List.of(redirect))
                && CodeChallenge.compute(CodeChallengeMethod.S256, verifier)
                        .getValue()
                        .equals(challenge);
    }

    private String idToken() {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> claims = Map.of(
                "iss",
                issuer(),
                "aud",
                CLIENT,
                "sub",
                user,
                "groups",
                List.of(group),
                "nonce",
                nonce,
                "iat",
                now,
                "exp",
                now + 600);
        JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.RS256), new Payload(claims));
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
        return token.serialize();
    }

    private void answer(String path, Function<Map<String, List<String>>, Object> json) {
        server.createContext(path, exchange -> {
            try (exchange) {
                String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                byte[] body =
                        Json.write(json.apply(URLUtils.parseParameters(form))).getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }
}

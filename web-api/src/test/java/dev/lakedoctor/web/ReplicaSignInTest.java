package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.database.Database;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two services on one database, with each request of a sign-in sent to the one that did not get the last. */
class ReplicaSignInTest {
    private static final String ADMIN = "the first token!";
    private static final String LOGIN = "lakedoctor-login=";
    private static final String TOKEN = "lakedoctor-token=";

    private static LoopbackProvider provider;
    private static Server one;
    private static Server other;
    private static Client first;
    private static Client second;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        provider = new LoopbackProvider();
        provider.open();
        provider.logIn("engineer", "data-platform");
        Map<String, String> settings = new HashMap<>(TestServer.shared().newDatabase());
        settings.put("lakedoctor.admin-token", ADMIN);
        settings.put("lakedoctor.oidc.issuer", provider.issuer());
        settings.put("lakedoctor.oidc.client-id", LoopbackProvider.CLIENT);
        settings.put("lakedoctor.oidc.writers", "data-platform");
        one = TestServer.another(folder.resolve("one"), settings);
        other = TestServer.another(folder.resolve("other"), settings);
        first = new Client(one.url());
        second = new Client(other.url());
    }

    @AfterAll
    static void stop() {
        one.close();
        other.close();
        provider.close();
    }

    @Test
    void anOidcLoginBeginsOnOneReplicaAndEndsOnAnother() {
        Client.Answer begun = first.get("/oauth2/authorization/oidc");
        assertThat(begun.headers().allValues("Set-Cookie"))
                .singleElement()
                .asString()
                .contains(LOGIN, "HttpOnly", "SameSite=Lax", "Max-Age=600");

        Client.Answer ended = second.with("Cookie", cookie(begun, LOGIN)).get(providersAnswer(begun));
        assertThat(ended.header("Location")).doesNotContain("signInError");
        assertThat(cookie(ended, LOGIN)).isEqualTo(LOGIN);
        String token = cookie(ended, TOKEN);
        assertThat(one.bean(Database.class)
                        .list("select cast(tokens as text) as whole from tokens", row -> row.text("whole")))
                .isNotEmpty()
                .noneMatch(row -> row.contains(token.substring(TOKEN.length())));

        Client browser = first.with("Cookie", token);
        assertThat(browser.get("session").field("name")).isEqualTo("engineer");
        browser.with("Origin", "https://other.example").delete("session").problem(403);
        assertThat(second.with("Cookie", token)
                        .with("Origin", other.url())
                        .delete("session")
                        .status())
                .isEqualTo(204);
        browser.get("session").problem(401);
    }

    @Test
    void theProvidersAnswerSignsInOnlyTheBrowserThatAskedForIt() {
        String earlier = cookie(first.get("/oauth2/authorization/oidc"), LOGIN);
        Client.Answer begun = first.get("/oauth2/authorization/oidc");
        String answer = providersAnswer(begun);
        String otherNonce = cookie(begun, LOGIN).replaceFirst("\\.", ".x");

        for (String cookie : new String[] {"unrelated=1", earlier, LOGIN + "damaged", otherNonce}) {
            Client.Answer refused = second.with("Cookie", cookie).get(answer);
            assertThat(refused.header("Location")).as(cookie).contains("signInError");
            assertThat(refused.headers().allValues("Set-Cookie")).noneMatch(set -> set.startsWith(TOKEN));
        }
    }

    @Test
    void aTokensCookieWorksOnEveryReplicaUntilAnyRevokesIt() {
        JsonNode issued = first.with("Authorization", "Bearer " + ADMIN)
                .post("tokens", Map.of("name", "ci", "role", "read"))
                .json();
        String token = cookie(
                second.with("Authorization", "Bearer " + issued.get("secret").asString())
                        .post("session", ""),
                TOKEN);
        assertThat(first.with("Cookie", token).get("session").field("name")).isEqualTo("ci");

        second.with("Authorization", "Bearer " + ADMIN)
                .delete("tokens/" + issued.at("/token/id").asString());
        first.with("Cookie", token).get("session").problem(401);
    }

    /** The path and query that the provider sends the browser back to. */
    private static String providersAnswer(Client.Answer begun) {
        String authorize = begun.header("Location").substring(provider.issuer().length());
        URI back = URI.create(new Client(provider.issuer()).get(authorize).header("Location"));
        return back.getRawPath() + "?" + back.getRawQuery();
    }

    private static String cookie(Client.Answer answer, String name) {
        return answer.headers().allValues("Set-Cookie").stream()
                .filter(cookie -> cookie.startsWith(name))
                .map(cookie -> cookie.substring(0, cookie.indexOf(';')))
                .findFirst()
                .orElseThrow();
    }
}

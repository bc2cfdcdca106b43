package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.web.database.Database;
import java.io.IOException;
import java.net.CookieManager;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AccessTest {
    private static final String ADMIN = "the first token!";

    private static LoopbackProvider provider;
    private static Server server;
    private static Client anonymous;
    private static Client admin;

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        provider = new LoopbackProvider();
        server = TestServer.another(
                data,
                Map.of(
                        "lakedoctor.admin-token",
                        ADMIN,
                        "lakedoctor.read-token",
                        "the token of Prometheus",
                        "lakedoctor.oidc.issuer",
                        provider.issuer(),
                        "lakedoctor.oidc.client-id",
                        LoopbackProvider.CLIENT,
                        "lakedoctor.oidc.client-secret",
                        "dummy",
                        "lakedoctor.oidc.writers",
                        "data-platform",
                        "lakedoctor.limits.requests-per-minute",
                        "3",
                        "server.forward-headers-strategy",
                        "native"));
        anonymous = new Client(server.url());
        admin = bearer(ADMIN);
    }

    @AfterAll
    static void stop() {
        server.close();
        provider.close();
    }

    @Test
    void theConfiguredReadTokenOnlyReads() {
        Client reader = bearer("the token of Prometheus");
        assertThat(reader.get("/actuator/prometheus").status()).isEqualTo(200);
        reader.post("/api/v1/tables", Map.of()).problem(403);
        reader.get("/api/v1/tokens").problem(403);
    }

    @Test
    void aServiceThatRequiresLoginDoesNotStartWithout(@TempDir Path data) {
        assertThatThrownBy(() -> TestServer.another(
                        data, Map.of("lakedoctor.require-login", "true", "lakedoctor.admin-token", " ")))
                .hasMessageContaining("nobody could log in");
    }

    @Test
    void aServiceWithLoginDoesNotStartWithItsRoutesMoved(@TempDir Path data) {
        for (String setting : List.of("spring.mvc.servlet.path", "management.endpoints.web.base-path")) {
            assertThatThrownBy(
                            () -> TestServer.another(data, Map.of("lakedoctor.admin-token", ADMIN, setting, "/moved")))
                    .hasMessageContaining(setting + " would move routes");
        }
    }

    @Test
    void everyRouteRefusesAMissingTokenAndARoleTooLow() {
        Client reader = bearer(issue("read").get("secret").asString());
        Client writer = bearer(issue("write").get("secret").asString());
        List<String> routes = new ArrayList<>();
        TestServer.shared().client().get("/v3/api-docs").json().get("paths").forEachEntry((template, methods) -> {
            String path = template.replaceAll("\\{\\w+}", UUID.randomUUID().toString());
            for (String lower : methods.propertyNames()) {
                String method = lower.toUpperCase(Locale.ROOT);
                routes.add(method + " " + template);
                anonymous.send(method, path, "{}").problem(401);
                bearer("ld_wrong").send(method, path, "{}").problem(401);
                boolean forAdmins = path.startsWith("/api/v1/tokens") || path.equals("/api/v1/test-messages");
                boolean forReaders = !forAdmins && (method.equals("GET") || path.equals("/api/v1/session"));
                assertThat(reader.send(method, path, "{}").status() == 403)
                        .as("%s %s", method, path)
                        .isEqualTo(!forReaders);
                assertThat(writer.send(method, path, "{}").status() == 403)
                        .as("%s %s", method, path)
                        .isEqualTo(forAdmins);
            }
        });
        assertThat(routes).contains("POST /api/v1/analyses", "DELETE /api/v1/tokens/{id}");
    }

    @Test
    void rolesCoverMcpAndTheActuatorButForHealth() {
        anonymous.post("/mcp", "{}").problem(401);
        anonymous.get("/actuator/prometheus").problem(401);
        anonymous.get("/v3/api-docs").problem(401);
        assertThat(admin.get("/actuator/prometheus").status()).isEqualTo(200);
        assertThat(anonymous.get("/actuator/health").status()).isEqualTo(200);
    }

    @Test
    void aTokenIsStoredHashedAndWorksUntilItExpiresOrIsRevoked() {
        JsonNode issued = issue("read");
        String secret = issued.get("secret").asString();
        UUID id = UUID.fromString(issued.at("/token/id").asString());
        Database database = server.bean(Database.class);
        assertThat(database.list("select cast(tokens as text) as whole from tokens", row -> row.text("whole")))
                .isNotEmpty()
                .noneMatch(row -> row.contains(secret));
        assertThat(bearer(secret).get("session").json().get("role").asString()).isEqualTo("read");

        database.update("update tokens set expires_at = now() where id = ?", id);
        bearer(secret).get("session").problem(401);
        database.update("update tokens set expires_at = null where id = ?", id);
        assertThat(admin.delete("tokens/" + id).status()).isEqualTo(204);
        bearer(secret).get("session").problem(401);
    }

    @Test
    void aBrowsersCookieWorksOnlyFromOurOwnPages() {
        String cookie = admin.post("session", "").header("Set-Cookie");
        assertThat(cookie).contains("HttpOnly", "SameSite=Lax");
        Client browser = anonymous.with("Cookie", cookie.substring(0, cookie.indexOf(';')));
        assertThat(browser.with("Origin", server.url()).get("tokens").status()).isEqualTo(200);
        browser.with("Origin", "http://127.0.0.1:1").post("tokens", "{}").problem(403);
    }

    @Test
    void oidcLoginGivesTheRoleOfTheUsersGroup() throws Exception {
        String start = Json.read(anonymous.get("session").body(), JsonNode.class)
                .get("oidcLoginUrl")
                .asString();
        HttpClient browser = HttpClient.newBuilder()
                .cookieHandler(new CookieManager())
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build();

        assertThat(visit(browser, "GET", start).uri().getQuery())
                .as("while the provider is down")
                .contains("cannot+be+used+now");
        assertThat(visit(browser, "GET", "/oauth2/authorization/other").uri().getQuery())
                .contains("no+such+login+provider");
        assertThat(visit(browser, "GET", "/login/oauth2/code/oidc?code=1&state=unasked")
                        .uri()
                        .getQuery())
                .contains("was+refused");

        provider.open();
        provider.logIn("visitor", "sales");
        assertThat(visit(browser, "GET", start).uri().getQuery()).contains("signInError=visitor+has+no+role");
        assertThat(visit(browser, "GET", "/api/v1/session").statusCode()).isEqualTo(401);

        provider.logIn("engineer", "data-platform");
        visit(browser, "GET", start);
        assertThat(visit(browser, "GET", "/api/v1/session").body()).contains("\"engineer\"", "\"write\"");
        assertThat(visit(browser, "GET", "/api/v1/tokens").statusCode()).isEqualTo(403);
        visit(browser, "DELETE", "/api/v1/session");
        assertThat(visit(browser, "GET", "/api/v1/session").statusCode()).isEqualTo(401);
    }

    @Test
    void eachRemoteTokenOrAddressHasItsOwnRate() {
        Client remote = anonymous.with("X-Forwarded-For", "192.0.2.7");
        Client token = remote.with(
                "Authorization", "Bearer " + issue("read").get("secret").asString());
        for (int request = 0; request < 3; request++) {
            remote.get("session").problem(401);
            assertThat(token.get("session").status()).isEqualTo(200);
        }
        remote.get("session").problem(429);
        remote.get("/oauth2/authorization/oidc").problem(429);
        Client.Answer refused = token.get("session");
        assertThat(refused.problem(429)).contains("3 requests a minute", "requests-per-minute");
        assertThat(Integer.valueOf(refused.header("Retry-After"))).isBetween(1, 61);
    }

    @Test
    void withNoLoginOnlyOtherSitesAreRefused() throws IOException {
        Client open = TestServer.shared().client();
        assertThat(open.get("session").json().get("loginRequired").asBoolean()).isFalse();
        assertThat(open.post("tokens", Map.of("name", "ci", "role", "read")).problem(409))
                .contains("LAKEDOCTOR_ADMIN_TOKEN");
        open.with("Origin", "https://other.example").post("analyses", "{}").problem(403);
        open.with("Origin", "null").get("analyses").problem(403);
        assertThat(statusForHost(open, "other.example")).isEqualTo(403);
        assertThat(statusForHost(open, "localhost:8080")).isEqualTo(200);
    }

    private static int statusForHost(Client client, String host) throws IOException {
        URI url = URI.create(client.url());
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream()
                    .write(("GET /api/v1/analyses HTTP/1.1\r\nHost: " + host + "\r\n\r\n").getBytes(UTF_8));
            return Client.status(socket);
        }
    }

    private static HttpResponse<String> visit(HttpClient browser, String method, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return browser.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static JsonNode issue(String role) {
        return admin.post("tokens", Map.of("name", role + "er", "role", role)).json();
    }

    private static Client bearer(String secret) {
        return anonymous.with("Authorization", "Bearer " + secret);
    }
}

package dev.lakedoctor.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.FileSystemUtils;

/**
 * The one service that the tests share, on a real Postgres: the embedded one, or a new database on the server that
 * {@code LAKEDOCTOR_TEST_DATABASE_URL} names.
 */
public final class TestServer {
    private static final String EXTERNAL = System.getenv("LAKEDOCTOR_TEST_DATABASE_URL");
    public static final String WEBHOOK_SECRET = "a secret for tests";

    private static TestServer shared;

    private final Path home;
    private final Peer peer = new Peer();
    private final GlueDatabases glue = new GlueDatabases();
    private final Server server;

    private TestServer() throws IOException {
        home = Files.createTempDirectory("lakedoctor-test").toRealPath();
        Files.createDirectories(eventLogs());
        Files.createDirectories(driverLogs());
        peer.on("/webhook", () -> Peer.Reply.of(200));
        peer.on("/slack", () -> Peer.Reply.of(200));
        Map<String, String> settings = quick(home.resolve("data"));
        settings.put("spring.main.register-shutdown-hook", "false");
        settings.put("logging.register-shutdown-hook", "false");
        settings.put("lakedoctor.storage.roots", root().toString());
        settings.put("lakedoctor.history-server", peer.url() + "/history");

        settings.put("lakedoctor.scans.spread", "1s");
        settings.put("lakedoctor.scans.gauges-every", "1s");
        settings.put("lakedoctor.event-logs.folders", eventLogs().toString());
        settings.put("lakedoctor.event-logs.driver-folders", driverLogs().toString());
        settings.put("lakedoctor.event-logs.poll", "300ms");
        settings.put("lakedoctor.event-logs.reread-every", "1s");
        settings.put("lakedoctor.alerts.destinations[0].name", "hook");
        settings.put("lakedoctor.alerts.destinations[0].url", peer.url() + "/webhook");
        settings.put("lakedoctor.alerts.destinations[0].secret", WEBHOOK_SECRET);
        settings.put("lakedoctor.alerts.destinations[1].url", peer.url() + "/slack");
        settings.put("lakedoctor.alerts.destinations[1].format", "slack");
        settings.put("lakedoctor.tables[0].path", root() + "/from-the-file");
        settings.put("lakedoctor.tables[0].schedule", "manual");
        settings.put("lakedoctor.tables[0].writer-properties.hoodie.datasource.hive_sync.enable", "true");
        settings.putAll(glue.settings());
        if (EXTERNAL != null) {
            settings.putAll(newDatabase(EXTERNAL, "", ""));
        }
        server = Server.start(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            FileSystemUtils.deleteRecursively(home.toFile());
        }));
    }

    public static synchronized TestServer shared() {
        try {
            if (shared == null) {
                shared = new TestServer();
            }
            return shared;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Starts a second service in this JVM, on an empty database unless the settings name one. */
    public static Server another(Path dataDir, Map<String, String> own) {
        Map<String, String> settings = quick(dataDir);
        if (!own.containsKey("spring.datasource.url")) {
            settings.putAll(shared().newDatabase());
        }
        // springdoc keeps its converters in a static field, where a second server would replace the first's.
        settings.put("springdoc.api-docs.enabled", "false");
        settings.putAll(own);
        return Server.start(settings);
    }

    /** Waits until no upload or scratch file is left in a spool folder. */
    public static void awaitEmpty(Path spool) {
        Client.eventually(
                () -> Stream.of(spool, spool.resolve("incoming"))
                        .flatMap(folder -> Stream.of(folder.toFile().list()))
                        .toList(),
                List.of("incoming")::equals);
    }

    /** Settings for a service on a free port that notices everything soon. */
    public static Map<String, String> quick(Path dataDir) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("server.port", "0");
        settings.put("lakedoctor.data-dir", dataDir.toString());
        settings.put("lakedoctor.work.poll", "250ms");
        settings.put("lakedoctor.work.heartbeat", "1s");
        settings.put("lakedoctor.retention.sweep-every", "1s");
        return settings;
    }

    public String url() {
        return server.url();
    }

    public Client client() {
        return new Client(url());
    }

    /** The only storage root. */
    public Path root() {
        return home.resolve("lake");
    }

    /** The watched folder of event logs. */
    public Path eventLogs() {
        return root().resolve("event-logs");
    }

    /** The watched folder of driver logs. */
    public Path driverLogs() {
        return root().resolve("driver-logs");
    }

    /** The delivered alerts that hold some text, at {@code /webhook} or {@code /slack}. */
    public List<Peer.Call> alerts(String destination, String text) {
        return peer.calls(destination, 200).stream()
                .filter(call -> call.body().contains(text))
                .toList();
    }

    /** A connection by the settings that {@link #newDatabase()} gave. */
    public static SingleConnectionDataSource connect(Map<String, String> database) {
        return new SingleConnectionDataSource(
                database.get("spring.datasource.url"),
                database.get("spring.datasource.username"),
                database.get("spring.datasource.password"),
                true);
    }

    public Path spool() {
        return home.resolve("data/spool");
    }

    /** Plays the History Server, under {@code /history}. */
    public Peer peer() {
        return peer;
    }

    /** A bean of a service that {@link #another} started. */
    public static <T> T bean(Server other, Class<T> type) {
        return other.bean(type);
    }

    /** The catalog {@code prod}. */
    GlueDatabases glue() {
        return glue;
    }

    public <T> T bean(Class<T> type) {
        return server.bean(type);
    }

    /** Settings that give another service an empty database on this one's Postgres. */
    public Map<String, String> newDatabase() {
        JdbcConnectionDetails own = bean(JdbcConnectionDetails.class);
        return newDatabase(
                own.getJdbcUrl(), Objects.toString(own.getUsername(), ""), Objects.toString(own.getPassword(), ""));
    }

    private static Map<String, String> newDatabase(String url, String user, String password) {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(url, user, password)) {
            connection.createStatement().execute("create database " + name);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        return Map.of(
                "spring.datasource.url", url.replaceFirst("(//[^/]+/)[^?]*", "$1" + name),
                "spring.datasource.username", user,
                "spring.datasource.password", password);
    }
}

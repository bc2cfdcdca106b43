package dev.lakedoctor.table.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An object store over a folder of buckets, which notes what it is sent. The bucket "denied" refuses everyone. */
abstract class LoopbackStore implements AutoCloseable {
    /** Few entries, so that most listings have several pages. */
    private static final int PAGE = 9;

    final Path buckets;
    private final Set<String> methods = ConcurrentHashMap.newKeySet();
    private final Set<String> credentials = ConcurrentHashMap.newKeySet();
    private final HttpServer server;

    /** A file or folder, by its whole name in the bucket. */
    record Entry(String key, boolean folder, long size, Instant modified) {}

    /** @param next the token of the next page, or empty */
    record Page(List<Entry> entries, String next) {}

    LoopbackStore(Path buckets) throws IOException {
        this.buckets = buckets;
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::receive);
        server.createContext("/token", LoopbackStore::issueToken);
        server.start();
    }

    abstract void answer(HttpExchange exchange, Map<String, String> query) throws IOException;

    int port() {
        return server.getAddress().getPort();
    }

    Set<String> methods() {
        return methods;
    }

    /** Each Authorization header, and each signature in a query. */
    Set<String> credentials() {
        return credentials;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    /** Writes a core-site.xml in a new folder, and gives the variable that names it. */
    static Map<String, String> site(Path work, Map<String, String> settings) throws IOException {
        Path folder = Files.createTempDirectory(work, "conf");
        Files.writeString(
                folder.resolve("core-site.xml"),
                settings.entrySet().stream()
                        .map(setting -> "<property><name>%s</name><value>%s</value></property>"
                                .formatted(setting.getKey(), setting.getValue()))
                        .collect(Collectors.joining("\n", "<configuration>", "</configuration>")));
        return new HashMap<>(Map.of("HADOOP_CONF_DIR", folder.toString()));
    }

    static Entry entry(Path bucket, Path file) throws IOException {
        boolean folder = Files.isDirectory(file);
        return new Entry(
                bucket.relativize(file).toString(),
                folder,
                folder ? 0 : Files.size(file),
                Files.getLastModifiedTime(file).toInstant());
    }

    static Page page(Path bucket, String folder, String token, String most) throws IOException {
        if (!Files.isDirectory(bucket.resolve(folder))) {
            return new Page(List.of(), "");
        }
        List<Path> all;
        try (Stream<Path> children = Files.list(bucket.resolve(folder))) {
            all = children.sorted().toList();
        }
        int from = token == null || token.isEmpty() ? 0 : Integer.parseInt(token);
        int to = Math.min(all.size(), from + Math.min(PAGE, most == null ? PAGE : Integer.parseInt(most)));
        Entry[] entries = new Entry[to - from];
        for (int at = from; at < to; at++) {
            entries[at - from] = entry(bucket, all.get(at));
        }
        return new Page(List.of(entries), to < all.size() ? Integer.toString(to) : "");
    }

    static void sendRange(HttpExchange exchange, Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        String range = exchange.getRequestHeaders().getFirst("Range");
        if (range == null) {
            send(exchange, 200, "application/octet-stream", bytes);
            return;
        }
        String[] ends = range.substring("bytes=".length()).split("-", -1);
        int from = Integer.parseInt(ends[0]);
        int to = (int) Math.min(bytes.length, ends[1].isEmpty() ? bytes.length : Long.parseLong(ends[1]) + 1);
        if (from >= bytes.length) {
            exchange.sendResponseHeaders(416, -1);
            return;
        }
        exchange.getResponseHeaders().set("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + bytes.length);
        send(exchange, 206, "application/octet-stream", Arrays.copyOfRange(bytes, from, to));
    }

    static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        boolean bodiless = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, bodiless ? -1 : body.length);
        if (!bodiless) {
            exchange.getResponseBody().write(body);
        }
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> query = new HashMap<>();
            for (String pair :
                    String.valueOf(exchange.getRequestURI().getRawQuery()).split("&", -1)) {
                String[] parts = pair.split("=", 2);
                query.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
            methods.add(exchange.getRequestMethod());
            credentials.add(
                    query.containsKey("sig")
                            ? "sig=" + query.get("sig")
                            : String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            if (exchange.getRequestMethod().matches("GET|HEAD")) {
                answer(exchange, query);
            } else {
                exchange.sendResponseHeaders(405, -1);
            }
        }
    }

    /** As OAuth 2 and Azure's managed identities do. It refuses a request that says "revoked". */
    private static void issueToken(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean revoked = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("revoked");
            String reply = revoked
                    ? "{\"error\": \"invalid_grant\"}"
                    : """
                    {"access_token": "issued", "token_type": "Bearer", "expires_in": 3600, "expires_on": "%d"}
                    """.formatted(Instant.now().getEpochSecond() + 3600);
            send(exchange, revoked ? 400 : 200, "application/json", reply.getBytes(UTF_8));
        }
    }
}

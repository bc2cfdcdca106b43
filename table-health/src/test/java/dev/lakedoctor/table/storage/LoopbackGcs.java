package dev.lakedoctor.table.storage;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The reading calls of Cloud Storage's JSON API, written from its documentation. No folder has a marker object. */
final class LoopbackGcs extends LoopbackStore {
    private static final ObjectMapper JSON = new ObjectMapper();

    LoopbackGcs(Path buckets) throws IOException {
        super(buckets);
    }

    /** The endpoint alone. */
    Map<String, String> endpoint() {
        return new HashMap<>(Map.of("fs.gs.storage.root.url", "http://127.0.0.1:" + port() + "/"));
    }

    /** With a user's credentials that this server accepts, so that no default ones are looked for. */
    Map<String, String> settings() {
        Map<String, String> settings = endpoint();
        settings.putAll(Map.of(
                "fs.gs.auth.type", "USER_CREDENTIALS",
                "fs.gs.auth.client.id", "dummy",
                "fs.gs.auth.client.secret", "dummy",
                "fs.gs.auth.refresh.token", "dummy",
                "fs.gs.token.server.url", "http://127.0.0.1:" + port() + "/token",
                "fs.gs.http.max.retry", "1"));
        return settings;
    }

    @Override
    void answer(HttpExchange exchange, Map<String, String> query) throws IOException {
        String[] parts = exchange.getRequestURI()
                .getPath()
                .replaceFirst("^(/download)?/storage/v1/b/", "")
                .split("/", 3);
        Path bucket = buckets.resolve(parts[0]);
        if (parts[0].equals("denied")) {
            refuse(exchange, 403, "forbidden", "The caller does not have storage.objects.get access.");
        } else if (!Files.isDirectory(bucket)) {
            refuse(exchange, 404, "notFound", "The specified bucket does not exist.");
        } else if (parts.length == 1) {
            refuse(exchange, 403, "forbidden", "The caller does not have storage.buckets.get access.");
        } else if (parts.length == 2) {
            list(exchange, bucket, query);
        } else if (!Files.isRegularFile(bucket.resolve(parts[2])) || parts[2].endsWith("/")) {
            refuse(exchange, 404, "notFound", "No such object: " + parts[2]);
        } else if ("media".equals(query.get("alt"))) {
            exchange.getResponseHeaders().set("x-goog-generation", "1");
            sendRange(exchange, bucket.resolve(parts[2]));
        } else {
            reply(exchange, 200, object(bucket, entry(bucket, bucket.resolve(parts[2]))));
        }
    }

    private static void list(HttpExchange exchange, Path bucket, Map<String, String> query) throws IOException {
        Page page = page(bucket, query.getOrDefault("prefix", ""), query.get("pageToken"), query.get("maxResults"));
        Map<String, Object> reply = new HashMap<>();
        reply.put(
                "items",
                page.entries().stream()
                        .filter(entry -> !entry.folder())
                        .map(entry -> object(bucket, entry))
                        .toList());
        reply.put(
                "prefixes",
                page.entries().stream()
                        .filter(Entry::folder)
                        .map(entry -> entry.key() + "/")
                        .toList());
        if (!page.next().isEmpty()) {
            reply.put("nextPageToken", page.next());
        }
        reply(exchange, 200, reply);
    }

    private static Map<String, String> object(Path bucket, Entry entry) {
        return Map.of(
                "bucket", bucket.getFileName().toString(),
                "name", entry.key(),
                "size", Long.toString(entry.size()),
                "generation", "1",
                "metageneration", "1",
                "timeCreated", entry.modified().toString(),
                "updated", entry.modified().toString());
    }

    private static void refuse(HttpExchange exchange, int status, String reason, String message) throws IOException {
        List<Object> errors = List.of(Map.of("domain", "global", "reason", reason, "message", message));
        reply(exchange, status, Map.of("error", Map.of("code", status, "message", message, "errors", errors)));
    }

    private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
        send(exchange, status, "application/json", JSON.writeValueAsBytes(body));
    }
}

package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** As much of Glue's API as the service needs, on loopback. Each page holds one table. */
final class GlueDatabases {
    /** The databases whose listings fail after their first page. */
    final Set<String> failing = ConcurrentHashMap.newKeySet();

    private final Map<String, Map<String, Object>> tables = new ConcurrentHashMap<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    GlueDatabases() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                Map<String, ?> answer =
                        answer(Json.read(new String(exchange.getRequestBody().readAllBytes(), UTF_8), JsonNode.class));
                exchange.sendResponseHeaders(answer.containsKey("__type") ? 400 : 200, 0);
                exchange.getResponseBody().write(Json.write(answer).getBytes(UTF_8));
            }
        });
        server.start();
    }

    /** The service's settings for this catalog, under the name {@code prod}. */
    Map<String, String> settings() {
        return Map.of(
                "lakedoctor.catalogs.prod.type", "glue",
                "lakedoctor.catalogs.prod.uri",
                        "http://127.0.0.1:" + server.getAddress().getPort(),
                "lakedoctor.catalogs.prod.region", "us-east-1",
                "lakedoctor.catalogs.prod.access-key-id", "test",
                "lakedoctor.catalogs.prod.secret-access-key", "not-a-real-key");
    }

    void put(String name, Object location, Map<String, String> parameters) {
        tables.put(
                name,
                Map.of(
                        "Name", name.substring(name.indexOf('.') + 1),
                        "Parameters", parameters,
                        "StorageDescriptor", Map.of("Location", location.toString())));
    }

    void drop(String name) {
        tables.remove(name);
    }

    private Map<String, ?> answer(JsonNode request) {
        String database = request.get("DatabaseName").asString();
        if (request.has("Name")) {
            Object table = tables.get(database + "." + request.get("Name").asString());
            return table == null ? Map.of("__type", "EntityNotFoundException") : Map.of("Table", table);
        }
        int from = request.path("NextToken").asInt(0);
        if (from > 0 && failing.contains(database)) {
            return Map.of("__type", "AccessDeniedException", "Message", "The token has expired");
        }
        List<?> page = tables.keySet().stream()
                .filter(name -> name.startsWith(database + "."))
                .sorted()
                .skip(from)
                .limit(1)
                .map(tables::get)
                .toList();
        return page.isEmpty() ? Map.of("TableList", page) : Map.of("TableList", page, "NextToken", "" + (from + 1));
    }
}

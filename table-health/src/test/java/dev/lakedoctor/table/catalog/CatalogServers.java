package dev.lakedoctor.table.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TSimpleServer;
import org.apache.thrift.transport.TServerSocket;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A metastore, Glue and a REST catalog on loopback, which all serve the entries that Spark and Hudi left in a real
 * metastore. The first is Hive's own Thrift server, and the others follow their APIs' documentation. A page holds one
 * item.
 */
final class CatalogServers implements AutoCloseable {
    /** By table, in the terms of Glue's API. Their database is {@code sales}, and in REST {@code sales.eu}. */
    final Map<String, ObjectNode> entries = new ConcurrentSkipListMap<>();
    /** The tables that listings leave out. */
    final Set<String> hidden = ConcurrentHashMap.newKeySet();
    /** What the next HTTP requests are answered with. A null body lets one through. */
    final Queue<Reply> next = new ConcurrentLinkedQueue<>();

    final List<String> calls = new CopyOnWriteArrayList<>();
    final List<Headers> headers = new CopyOnWriteArrayList<>();

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final TServerSocket socket = new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final TServer thrift;

    record Reply(int status, Object body) {}

    /** {@code folder} holds the unpacked fixture. */
    CatalogServers(Path folder) throws IOException, TException {
        String text = Files.readString(folder.resolve("entries.json")).replace("/LAKE", folder + "/lake");
        for (JsonNode entry : Json.read(text, JsonNode.class)) {
            entries.put(entry.at("/Table/Name").asString(), (ObjectNode) entry);
        }
        http.createContext("/", this::answer);
        http.start();
        ThriftHiveMetastore.Iface metastore = (ThriftHiveMetastore.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ThriftHiveMetastore.Iface.class},
                (proxy, method, arguments) -> metastore(method.getName(), arguments));
        thrift = new TSimpleServer(new TServer.Args(socket).processor(new ThriftHiveMetastore.Processor<>(metastore)));
        Thread serving = new Thread(thrift::serve);
        serving.setDaemon(true);
        serving.start();
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    /** The catalog of this type, under the name {@code prod}, with any more settings as names and values. */
    TableCatalog catalog(String type, Object... more) {
        Map<String, Object> settings = new HashMap<>(Map.of("type", type, "uri", url()));
        if (type.equals("hive")) {
            settings.put("uri", "thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort());
        }
        settings.putAll(Map.of("region", "us-east-1", "accessKeyId", "test", "secretAccessKey", "not-a-real-key"));
        for (int at = 0; at < more.length; at += 2) {
            settings.put((String) more[at], more[at + 1]);
        }
        return new TableCatalogs(Map.of("prod", Json.read(Json.write(settings), TableCatalogSettings.class)))
                .named("prod");
    }

    ObjectNode parameters(String table) {
        return (ObjectNode) entries.get(table).at("/Table/Parameters");
    }

    private List<String> listed() {
        return entries.keySet().stream().filter(name -> !hidden.contains(name)).toList();
    }

    private Object metastore(String method, Object[] arguments) throws TException {
        calls.add(method);
        return switch (method) {
            case "get_table_req" -> new GetTableResult(table(((GetTableRequest) arguments[0]).getTblName()));
            case "get_all_tables" -> arguments[0].equals("sales") ? listed() : List.of();
            case "get_partition_names" ->
                entries.get((String) arguments[1])
                        .get("Partitions")
                        .valueStream()
                        .map(each -> "day=" + each.at("/Values/0").asString().replace("%", "%25"))
                        .toList();
            default -> throw new NoSuchObjectException(String.valueOf(arguments[0]));
        };
    }

    private Table table(String name) throws NoSuchObjectException {
        if (!entries.containsKey(name)) {
            throw new NoSuchObjectException(name);
        }
        JsonNode entry = entries.get(name).get("Table");
        StorageDescriptor storage = new StorageDescriptor();
        storage.setLocation(entry.at("/StorageDescriptor/Location").asString());
        storage.setInputFormat(entry.at("/StorageDescriptor/InputFormat").asString());
        storage.setCols(columns(entry.at("/StorageDescriptor/Columns")));
        storage.setSerdeInfo(new SerDeInfo("", "", map(entry.at("/StorageDescriptor/SerdeInfo/Parameters"))));
        Table table = new Table();
        table.setDbName("sales");
        table.setTableName(name);
        table.setTableType(entry.get("TableType").asString());
        table.setSd(storage);
        table.setParameters(map(entry.get("Parameters")));
        table.setPartitionKeys(columns(entry.get("PartitionKeys")));
        return table;
    }

    private static List<FieldSchema> columns(JsonNode columns) {
        return columns.valueStream()
                .map(each -> new FieldSchema(
                        each.get("Name").asString(), each.get("Type").asString(), ""))
                .toList();
    }

    private static Map<String, String> map(JsonNode object) {
        return object.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().asString()));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
            String route = URLDecoder.decode(exchange.getRequestURI().toString(), UTF_8);
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            calls.add(target == null ? exchange.getRequestMethod() + " " + route : target);
            headers.add(exchange.getRequestHeaders());
            Reply reply = next.poll();
            if (reply == null || reply.body() == null) {
                reply = target == null ? rest(route) : glue(target, Json.read(body, JsonNode.class));
            }
            byte[] bytes = Json.write(reply.body()).getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private Reply glue(String target, JsonNode request) {
        int from = request.path("NextToken").asInt(0);
        JsonNode entry = entries.get(
                request.path("Name").asString(request.path("TableName").asString("")));
        if (target.endsWith(".GetTables")
                && request.get("DatabaseName").asString().equals("sales")) {
            List<JsonNode> tables = listed().stream()
                    .map(name -> entries.get(name).get("Table"))
                    .toList();
            return page("TableList", tables, from, "NextToken");
        }
        if (entry == null) {
            return new Reply(400, Map.of("__type", "EntityNotFoundException", "Message", "Entity Not Found"));
        }
        return target.endsWith(".GetTable")
                ? new Reply(200, Map.of("Table", entry.get("Table")))
                : page("Partitions", entry.get("Partitions").valueStream().toList(), from, "NextToken");
    }

    private Reply rest(String route) {
        String tables = "/v1/main/namespaces/sales\u001feu/tables";
        if (route.startsWith("/v1/config")) {
            return new Reply(200, Map.of("defaults", Map.of("prefix", "main"), "overrides", Map.of()));
        }
        if (route.equals("/v1/oauth/tokens")) {
            return new Reply(200, Map.of("access_token", "issued", "token_type", "bearer"));
        }
        if (route.startsWith(tables + "?")) {
            List<?> names = listed().stream()
                    .map(name -> Map.of("namespace", List.of("sales", "eu"), "name", name))
                    .toList();
            return page("identifiers", names, Integer.parseInt("0" + route.replaceFirst(".*=", "")), "next-page-token");
        }
        JsonNode entry = entries.get(route.replace(tables + "/", "").replaceFirst("\\?.*", ""));
        if (entry == null) {
            return restError(404, "NoSuchTableException", "It does not exist");
        }
        return new Reply(
                200,
                Map.of(
                        "metadata-location",
                                entry.at("/Table/Parameters/metadata_location").asString(""),
                        "metadata", Map.of("location", entry.at("/Table/StorageDescriptor/Location"))));
    }

    static Reply restError(int status, String type, String message) {
        return new Reply(status, Map.of("error", Map.of("code", status, "type", type, "message", message)));
    }

    private static Reply page(String field, List<?> items, int from, String token) {
        Map<String, Object> page =
                new HashMap<>(Map.of(field, items.stream().skip(from).limit(1).toList()));
        if (from + 1 < items.size()) {
            page.put(token, Integer.toString(from + 1));
        }
        return new Reply(200, page);
    }

    @Override
    public void close() {
        http.stop(0);
        thrift.stop();
    }
}

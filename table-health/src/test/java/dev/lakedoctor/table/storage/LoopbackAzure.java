package dev.lakedoctor.table.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The reading calls of Azure Storage, written from its documentation. The account "flat" has no hierarchical namespace
 * and no marker for any folder, and speaks the Blob API. Any other speaks the Data Lake API.
 */
final class LoopbackAzure extends LoopbackStore {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    LoopbackAzure(Path containers) throws IOException {
        super(containers);
    }

    /** An endpoint with no credentials, where the account is the first part of the path. */
    static Map<String, String> endpoint(int port) {
        return new HashMap<>(Map.of(
                "fs.azure.abfs.endpoint", "127.0.0.1:" + port,
                "fs.azure.always.use.https", "false",
                "fs.azure.io.retry.max.retries", "1"));
    }

    @Override
    void answer(HttpExchange exchange, Map<String, String> query) throws IOException {
        String[] parts = (exchange.getRequestURI().getPath() + "/").split("/", 4);
        boolean flat = parts[1].equals("flat");
        Path container = buckets.resolve(parts[2]);
        Path file = container.resolve(parts[3].replaceFirst("^/+", ""));
        if (flat && "getAccessControl".equals(query.get("action"))) {
            refuse(exchange, false, 400, "HierarchicalNamespaceNotEnabled");
        } else if (parts[2].equals("denied")) {
            refuse(exchange, flat, 403, "AuthorizationPermissionMismatch");
        } else if (!Files.isDirectory(container)) {
            refuse(exchange, flat, 404, flat ? "ContainerNotFound" : "FilesystemNotFound");
        } else if ("list".equals(query.get("comp"))) {
            listBlobs(
                    exchange,
                    page(container, query.getOrDefault("prefix", ""), query.get("marker"), query.get("maxresults")));
        } else if ("filesystem".equals(query.get("resource"))) {
            listPaths(exchange, container, query);
        } else if ((flat && !file.equals(container)) ? !Files.isRegularFile(file) : !Files.exists(file)) {
            refuse(exchange, flat, 404, flat ? "BlobNotFound" : "PathNotFound");
        } else {
            read(exchange, entry(container, file), file);
        }
    }

    private static void read(HttpExchange exchange, Entry entry, Path file) throws IOException {
        String tag = "0x" + entry.size();
        String wanted = exchange.getRequestHeaders().getFirst("If-Match");
        exchange.getResponseHeaders().set("ETag", '"' + tag + '"');
        exchange.getResponseHeaders().set("Last-Modified", TIME.format(entry.modified()));
        exchange.getResponseHeaders().set("x-ms-resource-type", entry.folder() ? "directory" : "file");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", Long.toString(entry.size()));
            exchange.sendResponseHeaders(200, -1);
        } else if (wanted == null || List.of("*", tag).contains(wanted.replace("\"", ""))) {
            sendRange(exchange, file);
        } else {
            refuse(exchange, false, 412, "ConditionNotMet");
        }
    }

    private static void listPaths(HttpExchange exchange, Path container, Map<String, String> query) throws IOException {
        String folder = query.getOrDefault("directory", "");
        if (!Files.exists(container.resolve(folder))) {
            refuse(exchange, false, 404, "PathNotFound");
            return;
        }
        Page page = page(container, folder, query.get("continuation"), query.get("maxResults"));
        if (!page.next().isEmpty()) {
            exchange.getResponseHeaders().set("x-ms-continuation", page.next());
        }
        List<Map<String, String>> paths = page.entries().stream()
                .map(entry -> Map.of(
                        "name", entry.key(),
                        "isDirectory", Boolean.toString(entry.folder()),
                        "contentLength", Long.toString(entry.size()),
                        "lastModified", TIME.format(entry.modified())))
                .toList();
        send(exchange, 200, "application/json", new ObjectMapper().writeValueAsBytes(Map.of("paths", paths)));
    }

    private static void listBlobs(HttpExchange exchange, Page page) throws IOException {
        StringBuilder blobs = new StringBuilder("<EnumerationResults><Blobs>");
        for (Entry entry : page.entries()) {
            blobs.append(
                    entry.folder()
                            ? "<BlobPrefix><Name>" + entry.key() + "/</Name></BlobPrefix>"
                            : """
                    <Blob><Name>%s</Name><Properties><Last-Modified>%s</Last-Modified>\
                    <Content-Length>%d</Content-Length></Properties><Metadata/></Blob>\
                    """.formatted(entry.key(), TIME.format(entry.modified()), entry.size()));
        }
        blobs.append("</Blobs><NextMarker>").append(page.next()).append("</NextMarker></EnumerationResults>");
        send(exchange, 200, "application/xml", blobs.toString().getBytes(UTF_8));
    }

    private static void refuse(HttpExchange exchange, boolean inXml, int status, String code) throws IOException {
        exchange.getResponseHeaders().set("x-ms-error-code", code);
        String body = inXml
                ? "<Error><Code>" + code + "</Code><Message>Refused.</Message></Error>"
                : "{\"error\": {\"code\": \"" + code + "\", \"message\": \"Refused.\"}}";
        send(exchange, status, inXml ? "application/xml" : "application/json", body.getBytes(UTF_8));
    }
}

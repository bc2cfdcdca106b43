package dev.lakedoctor.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has a service analyse what the command line names. Local paths are uploaded; it reads storage URIs for itself. */
public final class RemoteAnalysis {
    private RemoteAnalysis() {}

    /**
     * Gives the analysis's id.
     *
     * @param catalog one of the service's, in which the first of {@code paths} is a table's name
     */
    public static String start(ServiceClient service, @Nullable String catalog, List<String> paths, Options options) {
        Map<Boolean, List<String>> byLocal = paths.stream()
                .skip(catalog == null ? 0 : 1)
                .collect(Collectors.partitioningBy(
                        path -> Location.parse(path).scheme().equals(Location.LOCAL)));
        List<String> local = byLocal.getOrDefault(true, List.of());
        List<String> stored = byLocal.getOrDefault(false, List.of());
        String id = null;
        if (!stored.isEmpty() || catalog != null) {
            Map<String, Object> request = new HashMap<>(Map.of("paths", stored, "thresholds", options.thresholds()));
            if (catalog != null) {
                request.putAll(Map.of("catalog", catalog, "table", paths.get(0)));
            }
            String body = Json.write(request);
            id = service.submit(null, query(options, null), "application/json", BodyPublishers.ofString(body));
            if (local.isEmpty()) {
                return id;
            }
            service.await(id);
        }
        // A folder here is the table itself, which a local run judges at now and the service would take for a copy.
        boolean live = local.stream()
                .anyMatch(path -> Files.isDirectory(Path.of(Location.parse(path).value())));
        try (MultipartUpload upload = new MultipartUpload(local, options.thresholds())) {
            return service.submit(id, query(options, live ? Instant.now() : null), upload.contentType(), upload.body());
        } catch (IOException | UncheckedIOException failure) {
            throw new BadInputException("The evidence could not be packed: " + failure);
        }
    }

    private static String query(Options options, @Nullable Instant now) {
        List<String> pairs = new ArrayList<>(List.of("verifyFiles=" + options.verifyFiles()));
        add(pairs, "asOf", options.asOf().or(() -> Optional.ofNullable(now)));
        add(pairs, "timezone", options.timezone());
        add(pairs, "app", options.application());
        add(pairs, "exitStatus", options.exitStatus());
        add(pairs, "since", options.since());
        add(pairs, "until", options.until());
        add(pairs, "verifyKeys", Optional.of(true).filter(asked -> options.verifyKeys()));
        options.keyColumns().forEach(column -> add(pairs, "keyColumns", Optional.of(column)));
        return String.join("&", pairs);
    }

    private static void add(List<String> pairs, String name, Optional<?> value) {
        value.ifPresent(given -> pairs.add(name + "=" + URLEncoder.encode(given.toString(), UTF_8)));
    }
}

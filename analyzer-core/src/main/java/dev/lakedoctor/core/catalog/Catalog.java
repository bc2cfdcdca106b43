package dev.lakedoctor.core.catalog;

import dev.lakedoctor.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Every finding id, as data: the id {@code run/skew} is the resource {@code entries/run/skew.yaml}. An entry is parsed
 * when it is first asked for.
 */
public final class Catalog {
    private static final String FOLDER = "dev/lakedoctor/core/catalog/entries";
    private static final String SUFFIX = ".yaml";
    private static final Map<String, CatalogEntry> PARSED = new ConcurrentHashMap<>();
    private static final YAMLMapper YAML = Json.lenientOnAbsence(YAMLMapper.builder())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Catalog() {}

    /**
     * The entry for an id.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static CatalogEntry entry(String id) {
        return PARSED.computeIfAbsent(id, Catalog::parse);
    }

    /** All ids, in order. */
    public static List<String> ids() {
        try {
            URL folder = Objects.requireNonNull(Catalog.class.getResource("/" + FOLDER));
            if (!(folder.openConnection() instanceof JarURLConnection packed)) {
                return idsUnder(Path.of(folder.toURI()));
            }
            try (FileSystem jar =
                    FileSystems.newFileSystem(Path.of(packed.getJarFileURL().toURI()))) {
                return idsUnder(jar.getPath(FOLDER));
            }
        } catch (IOException | URISyntaxException failure) {
            throw new IllegalStateException("the catalog cannot be listed", failure);
        }
    }

    private static List<String> idsUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .sorted()
                    .toList();
        }
    }

    private static CatalogEntry parse(String id) {
        try (InputStream in = Catalog.class.getResourceAsStream("/" + FOLDER + "/" + id + SUFFIX)) {
            if (in == null) {
                throw new IllegalArgumentException("the catalog has no id " + id);
            }
            return YAML.readValue(in, CatalogEntry.class);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

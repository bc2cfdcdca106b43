package dev.lakedoctor.core.catalog;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Category;
import dev.lakedoctor.core.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Every finding id, as data: the id {@code run/skew} is the resource {@code entries/run/skew.yaml}. An entry is parsed
 * when it is first asked for.
 */
public final class Catalog {
    static final String FOLDER = "dev/lakedoctor/core/catalog/";
    private static final String ENTRIES = "entries";
    private static final String CATEGORY = "\ncategory: ";
    private static final String SUFFIX = ".yaml";
    private static final Map<String, CatalogEntry> PARSED = new ConcurrentHashMap<>();
    private static final Map<String, Category> CATEGORIES = new ConcurrentHashMap<>();
    private static final Map<String, JsonNode> TREES = new ConcurrentHashMap<>();

    private Catalog() {}

    /**
     * The entry for an id.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static CatalogEntry entry(String id) {
        return PARSED.computeIfAbsent(id, Catalog::parse);
    }

    /**
     * The category of an id, which is all that most findings need of their entry. It is read from its line, since
     * starting the YAML reader takes longer than reading 100 MB of event log.
     *
     * @throws IllegalArgumentException if there is no such id
     */
    public static Category category(String id) {
        return CATEGORIES.computeIfAbsent(id, Catalog::findCategory);
    }

    private static Category findCategory(String id) {
        String text = text(id);
        for (Category category : Category.values()) {
            if (text.contains(CATEGORY + category.label() + "\n")) {
                return category;
            }
        }
        return entry(id).category();
    }

    /**
     * The entry for an id or a finding's key, as a user typed it.
     *
     * @throws BadInputException that names the ids near it, if there is none
     */
    public static CatalogEntry lookUp(String given) {
        String wanted = given.strip().toLowerCase(Locale.ROOT).replaceFirst("@.*", "");
        List<String> ids = ids();
        if (ids.contains(wanted)) {
            return entry(wanted);
        }
        String group = wanted.replaceFirst("/.*", "/");
        List<String> near = ids.stream()
                .filter(each -> each.contains(wanted) || each.startsWith(group))
                .toList();
        throw new BadInputException("No finding has the id " + given + ". "
                + (near.isEmpty()
                        ? "The catalog (`lakedoctor explain`) lists them."
                        : "Near it are " + Words.list(near, 20) + "."));
    }

    /** All ids, in order. */
    public static List<String> ids() {
        return namesIn(ENTRIES);
    }

    /** The files under one of the catalog's folders, in order and without their ending. */
    static List<String> namesIn(String name) {
        try {
            URL folder = Objects.requireNonNull(Catalog.class.getResource("/" + FOLDER + name));
            if (!(folder.openConnection() instanceof JarURLConnection packed)) {
                return namesUnder(Path.of(folder.toURI()));
            }
            try (FileSystem jar =
                    FileSystems.newFileSystem(Path.of(packed.getJarFileURL().toURI()))) {
                return namesUnder(jar.getPath(FOLDER + name));
            }
        } catch (IOException | URISyntaxException failure) {
            throw new IllegalStateException("the catalog cannot be listed", failure);
        }
    }

    /** Every entry, and then the variants that {@link ErrorConditions} makes of them. */
    public static List<CatalogEntry> entriesAndConditionGroups() {
        return Stream.concat(ids().stream().map(Catalog::entry), ErrorConditions.entries().stream())
                .toList();
    }

    private static List<String> namesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .sorted()
                    .toList();
        }
    }

    private static CatalogEntry parse(String id) {
        return parse(id, text(id));
    }

    static CatalogEntry parse(String id, String yaml) {
        try {
            return Yaml.MAPPER.readValue(yaml, CatalogEntry.class);
        } catch (JacksonException invalid) {
            String reason = invalid.getCause() == null
                    ? invalid.getOriginalMessage()
                    : invalid.getCause().getMessage();
            throw new IllegalStateException("the catalog's " + id + SUFFIX + " is not valid: " + reason, invalid);
        }
    }

    /** A file such as {@code libraries/avro}, parsed once. Callers copy what they change. */
    static JsonNode tree(String file) {
        return TREES.computeIfAbsent(file, name -> {
            String[] folderAndRest = name.split("/", 2);
            return Yaml.MAPPER.readTree(text(folderAndRest[0], folderAndRest[1]));
        });
    }

    static String text(String id) {
        return text(ENTRIES, id);
    }

    static String text(String folder, String id) {
        try (InputStream in = Catalog.class.getResourceAsStream("/" + FOLDER + folder + "/" + id + SUFFIX)) {
            if (in == null) {
                throw new IllegalArgumentException("the catalog has no id " + id);
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Started only when it is needed. */
    static final class Yaml {
        static final YAMLMapper MAPPER = Json.lenientOnAbsence(YAMLMapper.builder())
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .build();
    }
}

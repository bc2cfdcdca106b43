package dev.lakedoctor.table.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The tables in fixtures/keys, which Spark wrote, and what its GROUP BY said of each. */
public final class KeyTables {
    private static final Path FOLDER = Path.of(System.getProperty("lakedoctor.root"), "fixtures", "keys");

    private KeyTables() {}

    public static Path unpack(String name, Path into) throws IOException {
        try (InputStream archive = Files.newInputStream(FOLDER.resolve(name + ".tar.gz"))) {
            return Lakes.unpack(archive, into.resolve(name));
        }
    }

    static JsonNode sparksAnswers(String name) {
        return JsonMapper.shared().readTree(FOLDER.resolve(name + ".json"));
    }

    static Options verifying(String... columns) {
        return Options.defaults().withVerifyKeys(true).withKeyColumns(List.of(columns));
    }

    /** By way of stored facts, as in the service. */
    static Facts read(Path table, Options options) {
        Facts facts = Lakes.ANALYZER.read(List.of(Evidence.path(table.toString())), options);
        assertThat(Json.read(Json.write(facts), Facts.class)).isEqualTo(facts);
        return facts;
    }
}

package dev.lakedoctor.table.catalog;

import static dev.lakedoctor.table.lake.Lakes.ANALYZER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The tables that tools/catalog-trial had Spark write, and servers that hold their entries. */
abstract class CatalogFixture {
    Path lake;
    CatalogServers servers;
    /** Just after the last table was written. */
    Instant written;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, TException {
        Lakes.unpack("catalog", folder);
        lake = folder.resolve("lake");
        servers = new CatalogServers(folder);
        written = Files.getLastModifiedTime(folder.resolve("entries.json")).toInstant();
    }

    @AfterEach
    void stop() {
        servers.close();
    }

    static TableName name(String type, String table) {
        return TableName.parse((type.equals("rest") ? "sales.eu." : "sales.") + table);
    }

    Report analyze(String type, String table, Evidence... others) {
        return analyzeAt(written.plus(Duration.ofHours(2)), type, table, others);
    }

    /** By way of stored facts, as the service does. */
    Report analyzeAt(Instant clock, String type, String table, Evidence... others) {
        Options options = Options.defaults().withAsOf(clock);
        Facts facts = servers.catalog(type).resolve(name(type, table)).read(ANALYZER, List.of(others), options);
        assertThat(Json.read(Json.write(facts), Facts.class)).isEqualTo(facts);
        return ANALYZER.judge(facts, options);
    }
}

package dev.lakedoctor.eventlog.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplicationLogTest {
    @Test
    void attemptsAreOneApplicationWhichRunsWhileItsLastDoes(@TempDir Path folder) throws IOException {
        for (String name : List.of(
                "application_1_0001_9.lz4.inprogress",
                "application_1_0001_10.lz4",
                "application_1_0002_1",
                "application_1_0002_2.inprogress",
                "application_1_0003",
                "eventlog_v2_spark-a/appstatus_spark-a",
                "eventlog_v2_spark-b/appstatus_spark-b.inprogress",
                ".application_1_0003.crc",
                "application_1_0004._COPYING_",
                "other/file")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
        List<ApplicationLog> logs = new ArrayList<>();
        for (Map.Entry<String, List<Source>> found :
                ApplicationLog.group(Source.of(folder).children()).entrySet()) {
            logs.add(ApplicationLog.of(found.getKey(), found.getValue(), null));
        }
        assertThat(logs)
                .extracting(log -> log.application() + " " + log.paths().size() + (log.running() ? " running" : ""))
                .containsExactlyInAnyOrder(
                        "application_1_0001 2",
                        "application_1_0002 2 running",
                        "application_1_0003 1",
                        "spark-a 1",
                        "spark-b 1 running");
    }
}

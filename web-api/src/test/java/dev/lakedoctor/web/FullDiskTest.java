package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FullDiskTest {
    /** Runs a command that sees a disk of 4 MB at a folder. No other process sees it, and it needs no privilege. */
    private static final List<String> ON_A_SMALL_DISK = List.of(
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            "mount -t tmpfs -o size=4m tmpfs \"$0\" && exec \"$@\"");

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
        Path spool = Files.createDirectory(folder.resolve("spool"));
        List<String> launcher = Stream.concat(ON_A_SMALL_DISK.stream(), Stream.of(spool.toString()))
                .toList();
        List<String> probe = Stream.concat(launcher.stream(), Stream.of("true")).toList();
        assumeTrue(new ProcessBuilder(probe).start().waitFor() == 0, "this system allows user namespaces");
        Map<String, String> settings = TestServer.quick(folder.resolve("data"));
        settings.putAll(TestServer.shared().newDatabase());
        settings.put("lakedoctor.spool-dir", spool.toString());
        settings.put("lakedoctor.limits.spare-disk", "1MB");

        try (ServerProcess server =
                new ServerProcess(folder.resolve("log"), launcher, ServerProcess.QUICK_START, settings)) {
            Client client = server.client();
            byte[] large = new byte[5 << 20];
            assertThat(client.upload("analyses", "a", large).problem(507)).contains("limits.spare-disk");
            assertThat(client.chunked().upload("analyses", "a", large).problem(507))
                    .contains("is full");
            assertThat(client.post("analyses", Map.of("text", "x".repeat(large.length)))
                            .problem(507))
                    .contains("is full");
            assertThat(client.get("analyses").each("id")).isEmpty();

            Client.Answer unpacking =
                    client.upload("analyses?wait=true", "a.zip", Samples.zip("a", large), "b", Samples.SETTINGS);
            assertThat(unpacking.field("status")).isEqualTo("failed");
            assertThat(unpacking.field("error")).contains("disk", "is full");

            TestServer.awaitEmpty(Path.of("/proc/" + server.pid() + "/root" + spool));
            assertThat(client.upload("analyses?wait=true", "b", Samples.SETTINGS)
                            .field("status"))
                    .isEqualTo("done");
        }
    }
}

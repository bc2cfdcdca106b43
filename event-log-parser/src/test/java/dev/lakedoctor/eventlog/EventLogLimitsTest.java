package dev.lakedoctor.eventlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.lakedoctor.core.evidence.Limits;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.run.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogLimitsTest {
    private static final Limits LIMITS = new Limits(0, 500, 0, 0, 1 << 20, 100);

    @TempDir
    Path folder;

    @Test
    void aLineMayBeAsLongAsTheLimit() throws IOException {
        String event = "{\"Event\":\"Other\",\"text\":\"%s\"}";
        int room = (1 << 20) - event.formatted("").length();
        assertThat(endingIn(event.formatted("x".repeat(room))).coverage().skippedLines())
                .isZero();
        for (int length : new int[] {room + 1, 3 * room}) {
            assertThatThrownBy(() -> endingIn(event.formatted("x".repeat(length))))
                    .hasMessageEndingWith("log: past the limit of 1 MiB in a line (line-length).");
        }
    }

    @Test
    void anyKindOfEventMayBeNestedAsDeepAsTheLimit() throws IOException {
        for (String kind : new String[] {"Other", "SparkListenerUnpersistRDD", "SparkListenerTaskStart"}) {
            String event = "{\"Event\":\"" + kind + "\",\"a\":[[]],\"b\":%s%s}";
            assertThat(endingIn(event.formatted("[".repeat(99), "]".repeat(99)))
                            .coverage()
                            .skippedLines())
                    .isZero();
            assertThatThrownBy(() -> endingIn(event.formatted("[".repeat(100), "]".repeat(100))))
                    .hasMessageEndingWith("log: past the limit of JSON nested 100 deep (json-depth).");
        }
    }

    @Test
    void aCompressedLogThatSwellsWithoutEndIsRefusedAndNotTakenAsCut() throws IOException {
        Path log = folder.resolve("log");
        byte[] blanks = Zstd.compress(OrdersLog.bytes(("x".repeat(999) + "\n").repeat(10_000)));
        try (OutputStream out = Files.newOutputStream(log)) {
            out.write(Zstd.compress(OrdersLog.bytes(OrdersLog.TEXT)));
            for (int count = 0; count < 30; count++) {
                out.write(blanks);
            }
        }
        assertThatThrownBy(() -> OrdersLog.read(log)).hasMessageContaining("500 times its packed size");
    }

    private Run endingIn(String line) throws IOException {
        Path log = Files.writeString(folder.resolve("log"), OrdersLog.TEXT + line + "\n");
        return OrdersLog.read(log, Options.defaults().withLimits(LIMITS))
                .lastRun()
                .orElseThrow();
    }
}

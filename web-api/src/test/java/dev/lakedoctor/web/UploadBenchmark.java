package dev.lakedoctor.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures of docs/operating.md for a small heap. It is no part of the test suite: that page has its command. */
class UploadBenchmark {
    private static final int UPLOADS = 50;
    private static final int UPLOAD_BYTES = 20 << 20;

    @Test
    void takesManyUploadsAtOnceThenRefusesAnArchiveThatUnpacksTooFar(@TempDir Path folder) throws Exception {
        byte[] log = grown(Samples.eventLog("slow-upsert"));
        byte[] archive = archiveOfZeros();
        Map<String, String> settings = Map.of(
                "server.port",
                "0",
                "lakedoctor.data-dir",
                folder.resolve("data").toString());
        ExecutorService clients = Executors.newFixedThreadPool(UPLOADS);
        try (ServerProcess server =
                new ServerProcess(folder.resolve("server.log"), List.of(), List.of("-Xmx512m"), settings)) {
            Client client = server.client();
            client.get("/actuator/health").json();
            long start = System.nanoTime();
            List<Future<Integer>> uploads = Stream.generate(() -> clients.submit(() -> upload(client, log)))
                    .limit(UPLOADS)
                    .toList();
            LongSummaryStatistics health = new LongSummaryStatistics();
            while (!uploads.stream().allMatch(Future::isDone)
                    || client.get("analyses?status=done").each("id").size() < UPLOADS) {
                long asked = System.nanoTime();
                client.get("/actuator/health").json();
                health.accept(millisSince(asked));
                assertThat(millisSince(start)).isLessThan(120_000);
                Thread.sleep(100);
            }
            System.out.printf(
                    "%d uploads of %d MB analysed in %d ms; health, in ms: %s%n",
                    UPLOADS, log.length >> 20, millisSince(start), health);
            for (Future<Integer> status : uploads) {
                assertThat(status.get()).isEqualTo(202);
            }

            start = System.nanoTime();
            String refusal =
                    client.upload("analyses?wait=true", "zeros.tar.gz", archive).problem(413);
            System.out.printf(
                    "An archive of %d MB refused in %d ms: %s%n", archive.length >> 20, millisSince(start), refusal);
            TestServer.awaitEmpty(folder.resolve("data/spool"));
        } finally {
            clients.shutdownNow();
        }
    }

    /** On a socket of its own and with no copy of the log, so that it is the service that is timed. */
    private static int upload(Client client, byte[] log) throws IOException {
        try (Socket socket = client.beginUpload(Client.FILE_START.length() + log.length + Client.FILES_END.length())) {
            socket.getOutputStream().write(log);
            socket.getOutputStream().write(Client.FILES_END.getBytes(UTF_8));
            return Client.status(socket);
        }
    }

    private static long millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1_000_000;
    }

    /** The log with its task events repeated. */
    private static byte[] grown(String log) {
        int times = UPLOAD_BYTES
                / log.lines()
                        .filter(UploadBenchmark::isOfATask)
                        .mapToInt(String::length)
                        .sum();
        return log.lines()
                .map(line -> (line + "\n").repeat(isOfATask(line) ? times + 1 : 1))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    private static boolean isOfATask(String event) {
        return event.startsWith("{\"Event\":\"SparkListenerTask");
    }

    /** A tar.gz of about 10 MB that holds 10 GB. */
    private static byte[] archiveOfZeros() throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry("zeros");
        entry.setSize(10L << 20);
        byte[] member = new byte[512 + (10 << 20)];
        entry.writeEntryHeader(member);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(member);
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int copy = 0; copy < 1024; copy++) {
            packed.writeTo(all);
        }
        return all.toByteArray();
    }
}

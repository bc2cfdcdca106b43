package dev.lakedoctor.table.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.LocalStorage;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One sick table that Hudi wrote, on each kind of storage. */
class StoragesTest {
    private static final Options OPTIONS = Options.defaults().withAsOf(Instant.parse("2026-12-25T20:00:00Z"));
    private static final String KEY = "sales data/table";

    @TempDir
    static Path work;

    private static Path table;
    private static List<String> onDisk;
    private static LoopbackS3 s3;

    @BeforeAll
    static void start() throws Exception {
        table = work.resolve("buckets/lake").resolve(KEY);
        Path fixture = Path.of(System.getProperty("lakedoctor.root"), "fixtures/hudi/stale-savepoint-v8.tar.gz");
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(fixture)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = table.resolveSibling(entry.getName());
                if (!entry.isDirectory() && !entry.getName().endsWith(".crc")) {
                    Files.createDirectories(file.getParent());
                    Files.copy(tar, file);
                    Files.setLastModifiedTime(file, entry.getLastModifiedTime());
                }
            }
        }
        onDisk = findings(table.toString(), Map.of());
        s3 = new LoopbackS3(work.resolve("buckets"), work);
    }

    @AfterAll
    static void stop() {
        s3.close();
    }

    @Test
    void aZipGivesTheSameFindings() throws IOException {
        Path zip = work.resolve("table.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Path file : files()) {
                out.putNextEntry(new ZipEntry(table.getParent().relativize(file).toString())
                        .setLastModifiedTime(Files.getLastModifiedTime(file)));
                Files.copy(file, out);
            }
        }
        assertThat(onDisk).anyMatch(finding -> finding.startsWith("savepoint/stale"));
        assertThat(findings(zip.toString(), Map.of())).isEqualTo(onDisk);
    }

    @Test
    void s3GivesTheSameFindingsAndSeesOnlyReads() {
        assertThat(findings("s3://lake/" + KEY, s3.environment())).isEqualTo(onDisk);
        assertThat(findings("s3a://lake/" + KEY + "/", s3.environment())).isEqualTo(onDisk);
        assertThat(s3.methods()).containsOnly("GET", "HEAD");
    }

    @Test
    void s3SaysDeniedMissingAndUnreachableApart() throws IOException {
        assertRefused("s3://denied/table", s3.environment(), "permission denied");
        assertRefused("s3://lake/absent", s3.environment(), "no such file or folder");
        assertRefused("s3://absent/table", s3.environment(), "no such bucket");
        assertRefused("s3://lake/" + KEY, s3.environment(LoopbackS3.freePort()), "cannot be reached");
    }

    @Test
    void aStoreWithNoConnectorSaysWhatToAdd() {
        assertRefused("gs://lake/table", Map.of(), "LAKEDOCTOR_CLASSPATH");
    }

    @Test
    void hdfsGivesTheSameFindingsIsLeftAsItWasAndSaysWhatIsWrong() throws Exception {
        String uri;
        try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(
                        new Configuration(), work.resolve("hdfs").toFile())
                .build()) {
            FileSystem hdfs = cluster.getFileSystem();
            for (Path file : files()) {
                org.apache.hadoop.fs.Path copy =
                        new org.apache.hadoop.fs.Path("/" + KEY + "/" + table.relativize(file));
                try (var out = hdfs.create(copy)) {
                    Files.copy(file, out);
                }
                hdfs.setTimes(
                        copy,
                        Files.getLastModifiedTime(file).toMillis(),
                        Instant.now().toEpochMilli());
            }
            uri = cluster.getURI() + "/" + KEY;
            long edits = cluster.getNameNodeRpc().getTransactionID();
            assertThat(findings(uri, Map.of())).isEqualTo(onDisk);
            assertThat(cluster.getNameNodeRpc().getTransactionID()).isEqualTo(edits);

            assertRefused(uri + "s", Map.of(), "no such file or folder");
            hdfs.setPermission(new org.apache.hadoop.fs.Path(uri), new FsPermission("700"));
            UserGroupInformation.createRemoteUser("stranger").doAs((PrivilegedExceptionAction<Void>) () -> {
                assertRefused(uri, Map.of(), "permission denied");
                return null;
            });
        }
        assertRefused(uri, Map.of(), "cannot be reached");
    }

    private static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(table)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static void assertRefused(String path, Map<String, String> environment, String cause) {
        assertThatThrownBy(() -> findings(path, environment)).hasMessageContainingAll(path, cause);
    }

    /** With every check's outcome, so that a check that a storage cannot make would show too. */
    private static List<String> findings(String path, Map<String, String> environment) {
        Report report = Analyzer.load()
                .through(storage -> storage instanceof LocalStorage ? storage : new HadoopStorage(environment))
                .analyze(List.of(Evidence.path(path)), OPTIONS);
        assertThat(report.checks()).extracting(Check::outcome).doesNotContain(Check.Result.ERRORED);
        return Stream.concat(
                        report.findings().stream()
                                .map(finding ->
                                        finding.key() + finding.severity() + finding.title() + finding.causedBy()),
                        report.checks().stream().map(check -> check.name() + check.outcome()))
                .toList();
    }
}

package dev.lakedoctor.table.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.LocalStorage;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.hudi.Fixture;
import dev.lakedoctor.table.lake.Lakes;
import dev.lakedoctor.table.loss.Rescan;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.azurebfs.oauth2.WorkloadIdentityTokenProvider;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Hudi, Iceberg and Delta wrote, and an event log, on each kind of storage. */
class StoragesTest {
    private static final Options OPTIONS = Options.defaults().withAsOf(Instant.parse("2026-12-25T20:00:00Z"));
    private static final String KEY = "sales data/stuck-rollback-v9/table";
    private static final String GCS = "gs://lake";
    private static final String DATA_LAKE = "abfs://lake@tree.dfs.core.windows.net";
    private static final String BLOBS = "abfs://lake@flat.dfs.core.windows.net";
    private static final List<String> KEYS =
            List.of(KEY, "compaction-running-v6/table", "iceberg/table", "delta/table", "logs/run.zstd");

    @TempDir
    static Path work;

    private static Path lake;
    private static List<String> onDisk;
    private static LoopbackS3 s3;
    private static LoopbackGcs gcs;
    private static LoopbackAzure azure;

    @BeforeAll
    static void start() throws Exception {
        lake = work.resolve("buckets/lake");
        Fixture.unpack("stuck-rollback-v9", lake.resolve("sales data"));
        Fixture.unpack("compaction-running-v6", lake);
        Lakes.unpack("iceberg-position-deletes", lake.resolve("iceberg"));
        Lakes.unpack("delta-deletion-vectors", lake.resolve("delta"));
        Lakes.write(
                lake.resolve("logs/run.zstd"),
                Files.readAllBytes(
                        Path.of(System.getProperty("lakedoctor.root"), "fixtures/slow-runs/gc-pressure.zstd")));
        s3 = new LoopbackS3(work.resolve("buckets"), work);
        gcs = new LoopbackGcs(work.resolve("buckets"));
        azure = new LoopbackAzure(work.resolve("buckets"));
        onDisk = findingsUnder(lake.toString(), Map.of());
    }

    @AfterAll
    static void stop() {
        s3.close();
        gcs.close();
        azure.close();
    }

    @Test
    void aZipGivesTheSameFindings() throws IOException {
        Path zip = work.resolve("table.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Path file : Lakes.files(lake, KEY)) {
                out.putNextEntry(new ZipEntry(lake.relativize(file).toString())
                        .setLastModifiedTime(Files.getLastModifiedTime(file)));
                Files.copy(file, out);
            }
        }
        // A copy may leave files out, so it cannot show that the table is whole.
        List<String> ofFolder = findings(lake.resolve(KEY).toString(), Map.of()).stream()
                .map(line -> line.replace("table/destroyedCLEAR", "table/destroyedNOT_CHECKED"))
                .toList();
        assertThat(findings(zip.toString(), Map.of()))
                .anyMatch(finding -> finding.startsWith("timeline/stuck-rollback"))
                .isEqualTo(ofFolder);
    }

    @Test
    void s3GivesTheSameFindingsAndSeesOnlyReads() {
        assertThat(findingsUnder("s3://lake", s3.environment())).isEqualTo(onDisk);
        assertThat(onDisk).containsAll(findings("s3a://lake/delta/table/", s3.environment()));
        assertThat(s3.methods()).containsOnly("GET", "HEAD");
    }

    @Test
    void s3ListsARangeOfAFolderAsItListsTheWhole() throws IOException {
        for (int number = 1000; number < 2100; number++) {
            Lakes.write(lake.resolve("a range/app-" + number + (number % 500 == 0 ? "/events" : "")), new byte[number]);
        }
        HadoopStorage storage = new HadoopStorage(s3.environment());
        Location folder = new Location("s3://lake/a range");
        List<FileInfo> whole = storage.list(folder);

        assertThat(storage.listBetween(folder, "", null).orElseThrow()).containsExactlyInAnyOrderElementsOf(whole);
        assertThat(storage.listBetween(folder, "app-1498", "app-1502").orElseThrow())
                .extracting(entry -> entry.location().name())
                .containsExactlyInAnyOrder("app-1499", "app-1500", "app-1501");
        assertThat(storage.listBetween(folder, "app-2000/", null).orElseThrow()).hasSize(99);
        assertThat(s3.methods()).isSubsetOf("GET", "HEAD");
    }

    @Test
    void s3SaysDeniedMissingAndUnreachableApart() throws IOException {
        assertRefused("s3://denied/table", s3.environment(), "permission denied");
        assertRefused("s3://lake/absent", s3.environment(), "no such file or folder");
        assertRefused("s3://absent/table", s3.environment(), "no such bucket");
        assertRefused("s3://lake/" + KEY, s3.environment(LoopbackS3.freePort()), "cannot be reached");
    }

    @Test
    void onS3ATableIsDestroyedOnlyIfTheStoreAnswersThatItIsGone() throws IOException {
        Path folder = Lakes.unpack("delta-healthy", lake.resolve("watched"));
        String path = "s3://lake/watched/table";
        Analyzer analyzer = through(new HadoopStorage(s3.environment()));
        Facts intact = analyzer.read(List.of(Evidence.path(path)), OPTIONS);
        Supplier<String> rescan = () -> analyzer.judge(Rescan.read(analyzer, path, intact, OPTIONS), OPTIONS)
                .summary();
        assertThat(rescan.get()).doesNotContain("has lost");

        for (Path file : Lakes.files(folder, "part-")) {
            Files.delete(file);
        }
        assertThat(rescan.get()).isEqualTo("table has lost all its data files");
        Fixture.remove(folder.resolve("_delta_log"));
        assertThat(rescan.get()).isEqualTo("table has lost its _delta_log folder");
        Fixture.remove(folder);
        assertThat(rescan.get()).isEqualTo("table has lost its whole folder");

        Analyzer cutOff = through(new HadoopStorage(s3.environment(LoopbackS3.freePort())));
        assertThatThrownBy(() -> Rescan.read(cutOff, path, intact, OPTIONS)).hasMessageContaining("cannot be reached");
    }

    @Test
    void aStoreWithNoConnectorSaysWhatToAdd() throws IOException {
        assertRefused("gs://lake/table", clouds("fs.gs.impl", "com.example.Absent"), "LAKEDOCTOR_CLASSPATH");
    }

    @ParameterizedTest
    @ValueSource(strings = {GCS, DATA_LAKE, BLOBS})
    void googleAndAzureGiveTheSameFindingsAndSeeOnlyReads(String root) throws IOException {
        assertThat(findingsUnder(root, clouds())).isEqualTo(onDisk);
        assertThat((root.equals(GCS) ? gcs : azure).methods()).isNotEmpty().isSubsetOf("GET", "HEAD");
    }

    @ParameterizedTest
    @ValueSource(strings = {GCS, DATA_LAKE, BLOBS})
    void aFolderHasNoTimeAndAFileIsReadFromAnyOffset(String root) throws IOException {
        Path written = Lakes.write(lake.resolve("offsets/a=1%2F2 +b/file"), "0123");
        Lakes.write(lake.resolve("offsets/empty"), "");
        Storage storage = new HadoopStorage(clouds());
        Location folder = new Location(root + "/offsets/a=1%2F2 +b");
        Location file = folder.child("file");

        FileInfo undated = new FileInfo(folder, true, 0, Instant.EPOCH);
        assertThat(storage.stat(folder)).contains(undated);
        assertThat(storage.list(folder.parent().orElseThrow())).hasSize(2).contains(undated);
        assertThat(storage.list(folder)).containsExactly(storage.stat(file).orElseThrow());
        assertThat(storage.stat(file).orElseThrow().modified().getEpochSecond())
                .isEqualTo(Files.getLastModifiedTime(written).toInstant().getEpochSecond());
        assertThat(storage.open(file, 3)).hasContent("3");
        assertThat(storage.open(file, 4)).isEmpty();
        assertThat(storage.open(new Location(root + "/offsets/empty"))).isEmpty();
        assertThatThrownBy(() -> storage.list(folder.child("absent"))).isInstanceOf(NoSuchFileException.class);
        assertThat(storage.stat(new Location(root)).orElseThrow().folder()).isTrue();
        assertThat(storage.list(new Location(root)))
                .extracting(FileInfo::location)
                .contains(new Location(root + "/offsets"));
    }

    @ParameterizedTest
    @ValueSource(strings = {DATA_LAKE, BLOBS})
    void onAzureALogThatGrowsIsReadAsItWasWhenOpened(String root) throws IOException {
        Path log = Lakes.write(lake.resolve("growing/log"), "first");
        try (InputStream bytes = new HadoopStorage(clouds()).open(new Location(root + "/growing/log"))) {
            Files.writeString(log, "first and second");
            assertThat(bytes).hasContent("first");
        }
    }

    /** Left to itself, ABFS would mark the folder, finish the rename, and make the container. */
    @Test
    void azuresConnectorIsKeptFromWritingWhateverItsSettings() throws IOException {
        Lakes.write(lake.resolve("hbase/table/file"), "rows");
        Lakes.write(lake.resolve("hbase/table-RenamePending.json"), "{}");
        Storage storage = new HadoopStorage(clouds(
                "fs.azure.createRemoteFileSystemDuringInitialization",
                "true",
                "fs.azure.atomic.rename.key.flat.dfs.core.windows.net",
                "/hbase"));
        Location folder = new Location(BLOBS + "/hbase/table");

        assertThat(storage.stat(folder).orElseThrow().folder()).isTrue();
        assertThatThrownBy(() -> storage.open(folder)).isInstanceOf(NoSuchFileException.class);
        assertThat(storage.list(new Location(BLOBS + "/hbase"))).hasSize(2);
        assertThatThrownBy(() -> storage.list(new Location(BLOBS.replace("lake", "absent"))))
                .hasMessageContaining("no such container");
        assertThat(azure.methods()).isSubsetOf("GET", "HEAD");
    }

    @ParameterizedTest
    @ValueSource(strings = {GCS, DATA_LAKE, BLOBS})
    void googleAndAzureSayDeniedMissingAndUnreachableApart(String root) throws IOException {
        assertRefused(root.replace("lake", "denied") + "/table", clouds(), "permission denied");
        assertRefused(root.replace("lake", "denied"), clouds(), "permission denied");
        assertRefused(root + "/absent", clouds(), "no such file or folder");
        String closed = "127.0.0.1:" + LoopbackS3.freePort();
        assertRefused(
                root + "/" + KEY,
                clouds("fs.gs.storage.root.url", "http://" + closed + "/", "fs.azure.abfs.endpoint", closed),
                "cannot be reached");
    }

    /** A scan would take a missing table for a destroyed one. */
    @Test
    void aCredentialThatIsMissingOrRefusedIsNotAMissingTable() throws IOException {
        String absent = work.resolve("absent.json").toString();
        assertRefused(
                GCS + "/" + KEY,
                clouds(
                        "fs.gs.auth.type",
                        "SERVICE_ACCOUNT_JSON_KEYFILE",
                        "fs.gs.auth.service.account.json.keyfile",
                        absent),
                "the sign-in to Google Cloud failed");
        assertRefused(
                GCS + "/" + KEY, clouds("fs.gs.auth.refresh.token", "revoked"), "the sign-in to Google Cloud failed");
        assertRefused(
                DATA_LAKE + "/" + KEY,
                clouds(
                        "fs.azure.account.auth.type",
                        "OAuth",
                        "fs.azure.account.oauth.provider.type",
                        WorkloadIdentityTokenProvider.class.getName(),
                        "fs.azure.account.oauth2.msi.authority",
                        "http://127.0.0.1:" + azure.port() + "/token",
                        "fs.azure.account.oauth2.msi.tenant",
                        "dummy",
                        "fs.azure.account.oauth2.client.id",
                        "dummy",
                        "fs.azure.account.oauth2.token.file",
                        absent),
                "the sign-in to Azure failed");
    }

    @Test
    void azuresVariablesServeTheirAccountAndNoOtherHost() throws IOException {
        Map<String, String> environment = LoopbackStore.site(work, LoopbackAzure.endpoint(azure.port()));
        environment.put("AZURE_STORAGE_ACCOUNT", "tree");
        environment.put("AZURE_STORAGE_SAS_TOKEN", "?sv=2024-11-04&sp=rl&sig=dummy");

        assertThat(new HadoopStorage(environment).stat(new Location(DATA_LAKE + "/logs")))
                .isPresent();
        assertThat(azure.credentials()).contains("sig=dummy");
        assertThat(AzureSettings.of(URI.create(BLOBS), new Configuration(), environment)
                        .getPropsWithPrefix("fs.azure.sas.fixed"))
                .isEmpty();
        assertRefused(
                "abfs://lake@tree.dfs.core.windows.net.localhost/logs", environment, "not a host of Azure Storage");
        assertRefused("abfs://lake/logs", environment, "CONTAINER@ACCOUNT");
    }

    @Test
    void hdfsGivesTheSameFindingsIsLeftAsItWasAndSaysWhatIsWrong() throws Exception {
        EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
        Configuration quickToFill = new Configuration();
        quickToFill.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
        quickToFill.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
        String uri;
        try (MiniDFSCluster cluster =
                new MiniDFSCluster.Builder(quickToFill, work.resolve("hdfs").toFile()).build()) {
            FileSystem hdfs = cluster.getFileSystem();
            for (Path file : Lakes.files(lake, "")) {
                org.apache.hadoop.fs.Path copy = new org.apache.hadoop.fs.Path("/" + lake.relativize(file));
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
            assertThat(findingsUnder(cluster.getURI().toString(), Map.of())).isEqualTo(onDisk);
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

    /** Google's and Azure's endpoints on loopback with dummy credentials, and then these names and values. */
    private static Map<String, String> clouds(String... changes) throws IOException {
        Map<String, String> settings = gcs.settings();
        settings.putAll(LoopbackAzure.endpoint(azure.port()));
        for (int at = 0; at < changes.length; at += 2) {
            settings.put(changes[at], changes[at + 1]);
        }
        Map<String, String> environment = LoopbackStore.site(work, settings);
        environment.put("AZURE_STORAGE_KEY", "ZHVtbXk=");
        return environment;
    }

    private static List<String> findingsUnder(String root, Map<String, String> environment) {
        Storage remote = new HadoopStorage(environment);
        return KEYS.stream()
                .flatMap(key -> findings(root + "/" + key, remote).stream())
                .toList();
    }

    private static void assertRefused(String path, Map<String, String> environment, String cause) {
        assertThatThrownBy(() -> findings(path, environment)).hasMessageContainingAll(path, cause);
    }

    private static List<String> findings(String path, Map<String, String> environment) {
        return findings(path, new HadoopStorage(environment));
    }

    private static Analyzer through(Storage remote) {
        return Lakes.ANALYZER.through(storage -> storage instanceof LocalStorage ? storage : remote);
    }

    /** With every check's outcome, so that a check that a storage cannot make would show too. */
    private static List<String> findings(String path, Storage remote) {
        Report report = through(remote).analyze(List.of(Evidence.path(path)), OPTIONS);
        assertThat(report.checks()).extracting(Check::outcome).doesNotContain(Check.Result.ERRORED);
        return Stream.concat(
                        report.findings().stream()
                                .map(finding ->
                                        finding.key() + finding.severity() + finding.title() + finding.causedBy()),
                        report.checks().stream().map(check -> check.name() + check.outcome()))
                .toList();
    }
}

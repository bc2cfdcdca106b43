package dev.lakedoctor.table.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lakedoctor.table.hudi.Fixture;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The unpacked archive reads each cloud's scheme, with credentials that only a process's environment can give. It
 * inherits no variable, and each look-up of instance metadata is off. {@code tools/cloud-trial} runs it.
 */
class CloudTrial {
    private static final String TABLE = "/stuck-rollback-v9/table";
    private static final String LOG = "/logs/run.zstd";
    private static final String AZURE = "abfs://lake@trial.dfs.core.windows.net";
    private static final String AZURE_KEY = Base64.getEncoder().encodeToString("a dummy key".getBytes(UTF_8));
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    static Path work;

    private static Path buckets;
    private static final Map<String, List<String>> onDisk = new HashMap<>();

    @BeforeAll
    static void unpack() throws Exception {
        buckets = work.resolve("buckets");
        Fixture.unpack("stuck-rollback-v9", buckets.resolve("lake"));
        Lakes.write(
                buckets.resolve("lake" + LOG),
                Files.readAllBytes(
                        Path.of(System.getProperty("lakedoctor.root"), "fixtures/slow-runs/gc-pressure.zstd")));
        run(Map.of(), "tar", "-xzf", System.getProperty("archive"), "--strip-components=1");
        for (String key : List.of(TABLE, LOG)) {
            onDisk.put(key, findings(buckets.resolve("lake") + key, Map.of()));
            assertThat(onDisk.get(key)).isNotEmpty();
        }
    }

    @Test
    void googleByApplicationDefaultCredentials() throws Exception {
        try (LoopbackGcs gcs = new LoopbackGcs(buckets)) {
            Map<String, String> environment = LoopbackStore.site(work, gcs.endpoint());
            assertThat(analyze("gs://lake" + LOG, environment))
                    .contains("no Google credentials were found")
                    .hasLineCount(1);

            String key = Base64.getEncoder()
                    .encodeToString(KeyPairGenerator.getInstance("RSA")
                            .generateKeyPair()
                            .getPrivate()
                            .getEncoded());
            Path account = work.resolve("account.json");
            JSON.writeValue(
                    account.toFile(),
                    Map.of(
                            "type", "service_account",
                            "client_id", "dummy",
                            "client_email", "dummy@example.com",
                            "private_key_id", "dummy",
                            "private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n",
                            "token_uri", "http://127.0.0.1:" + gcs.port() + "/token"));
            environment.put("GOOGLE_APPLICATION_CREDENTIALS", account.toString());
            assertReadsBoth("gs://lake", environment);
            assertThat(gcs.methods()).containsOnly("GET");
            assertThat(gcs.credentials()).allMatch(header -> header.startsWith("Bearer "));
            assertThat(analyze("gs://denied" + LOG, environment))
                    .contains("permission denied")
                    .hasLineCount(1);
        }
    }

    @Test
    void azureByAManagedIdentityAndByTheAzLogin() throws Exception {
        try (LoopbackAzure azure = new LoopbackAzure(buckets)) {
            Map<String, String> environment = LoopbackStore.site(work, LoopbackAzure.endpoint(azure.port()));
            environment.put("AZURE_TOKEN_CREDENTIALS", "ManagedIdentityCredential");
            environment.put("IDENTITY_ENDPOINT", "http://127.0.0.1:" + azure.port() + "/token");
            environment.put("IDENTITY_HEADER", "dummy");
            assertReadsBoth(AZURE, environment);
            assertThat(azure.credentials()).containsOnly("Bearer issued");

            environment.put("AZURE_TOKEN_CREDENTIALS", "EnvironmentCredential");
            assertThat(analyze(AZURE + LOG, environment))
                    .contains("no Azure credentials were found")
                    .hasLineCount(1);

            Path az = Lakes.write(
                    work.resolve("tools/az"), """
                    #!/bin/sh
                    echo '{"accessToken": "of-az", "expires_on": %d}'
                    """.formatted(Instant.now().getEpochSecond() + 3600));
            assertThat(az.toFile().setExecutable(true)).isTrue();
            environment.put("AZURE_TOKEN_CREDENTIALS", "AzureCliCredential");
            environment.put("PATH", az.getParent() + ":" + System.getenv("PATH"));
            assertThat(findings(AZURE + LOG, environment)).isEqualTo(onDisk.get(LOG));
            assertThat(azure.credentials()).contains("Bearer of-az");
            assertThat(azure.methods()).containsOnly("GET", "HEAD");
        }
    }

    /** Azurite checks signatures. It has no hierarchical namespace, and no folder in it has a marker. */
    @Test
    void azuriteByItsKeyAndByASignatureThatOnlyReads() throws Exception {
        int port = LoopbackS3.freePort();
        Path log = work.resolve("azurite.log");
        ProcessBuilder builder = new ProcessBuilder(
                        System.getProperty("azurite"),
                        "--blobHost=127.0.0.1",
                        "--blobPort=" + port,
                        "--inMemoryPersistence",
                        "--disableTelemetry",
                        "--skipApiVersionCheck")
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("AZURITE_ACCOUNTS", "trial:" + AZURE_KEY);
        Process azurite = builder.start();
        try {
            while (azurite.isAlive() && !Files.readString(log).contains("listens on")) {
                Thread.sleep(100);
            }
            String container = "http://127.0.0.1:" + port + "/trial/lake";
            put(container + "?restype=container&" + accountSignature("cw"), new byte[0]);
            for (Path file : Lakes.files(buckets.resolve("lake"), "")) {
                String key = buckets.resolve("lake").relativize(file).toString();
                put(container + "/" + key + "?" + accountSignature("cw"), Files.readAllBytes(file));
            }
            long written = writesIn(log);

            Map<String, String> settings = LoopbackAzure.endpoint(port);
            settings.put("fs.azure.account.hns.enabled", "false");
            Map<String, String> environment = LoopbackStore.site(work, settings);
            environment.put("AZURE_STORAGE_SAS_TOKEN", accountSignature("rl"));
            assertThat(findings(AZURE + LOG, environment)).isEqualTo(onDisk.get(LOG));
            environment.put("AZURE_STORAGE_KEY", AZURE_KEY);
            assertReadsBoth(AZURE, environment);
            environment.put("AZURE_STORAGE_KEY", "d3Jvbmc=");
            assertThat(analyze(AZURE + LOG, environment)).contains("permission denied");
            assertThat(writesIn(log)).isPositive().isEqualTo(written);
        } finally {
            azurite.destroyForcibly().waitFor();
        }
    }

    @Test
    void s3ByAProfileThatAssumesARoleAfterSingleSignOn() throws Exception {
        try (LoopbackS3 s3 = new LoopbackS3(buckets, work);
                LoopbackAwsSignIn signIn = new LoopbackAwsSignIn()) {
            Lakes.write(work.resolve(".aws/config"), """
                    [sso-session corp]
                    sso_start_url = https://example.com/start
                    sso_region = us-east-1
                    [profile person]
                    sso_session = corp
                    sso_account_id = 123456789012
                    sso_role_name = Person
                    [profile reader]
                    source_profile = person
                    role_arn = arn:aws:iam::123456789012:role/Reader
                    region = us-east-1
                    """);
            Map<String, String> environment = new HashMap<>(Map.of(
                    "AWS_PROFILE",
                    "reader",
                    "AWS_REGION",
                    "us-east-1",
                    "AWS_ENDPOINT_URL_S3",
                    s3.environment().get("AWS_ENDPOINT_URL"),
                    "AWS_ENDPOINT_URL",
                    "http://127.0.0.1:" + signIn.port()));
            assertThat(analyze("s3://lake" + LOG, environment)).contains("aws sso login");

            String session =
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest("corp".getBytes(UTF_8)));
            Lakes.write(work.resolve(".aws/sso/cache/" + session + ".json"), """
                    {"accessToken": "dummy", "expiresAt": "2999-01-01T00:00:00Z"}
                    """);
            assertReadsBoth("s3://lake", environment);
            assertThat(signIn.assumers).isNotEmpty().allMatch(header -> header.contains("Credential=PERSON/"));
            assertThat(s3.methods()).containsOnly("GET", "HEAD");
        }
    }

    private static void assertReadsBoth(String root, Map<String, String> environment) throws Exception {
        assertThat(findings(root + LOG, environment)).isEqualTo(onDisk.get(LOG));
        assertThat(findings(root + TABLE, environment)).isEqualTo(onDisk.get(TABLE));
    }

    private static List<String> findings(String path, Map<String, String> environment) throws Exception {
        String report = analyze(path, environment);
        assertThat(report).startsWith("{").endsWith("}\n");
        return JSON.readTree(report).get("findings").findValuesAsText("id");
    }

    private static String analyze(String path, Map<String, String> environment) throws Exception {
        return run(
                environment,
                work + "/bin/lakedoctor",
                "analyze",
                "--format=json",
                "--as-of=2026-12-25T20:00:00Z",
                path);
    }

    private static String run(Map<String, String> environment, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(work.toFile()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH", System.getenv("PATH"),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "HOME", work.toString(),
                        "CLOUDSDK_CONFIG", work.toString(),
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "NO_GCE_CHECK", "true",
                        "AZURE_TOKEN_CREDENTIALS", "EnvironmentCredential"));
        builder.environment().putAll(environment);
        return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
    }

    private static long writesIn(Path azuriteLog) throws IOException {
        return Pattern.compile("\"(PUT|POST|PATCH|DELETE) ")
                .matcher(Files.readString(azuriteLog))
                .results()
                .count();
    }

    private static void put(String url, byte[] body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .version(HttpClient.Version.HTTP_1_1)
                .header("x-ms-blob-type", "BlockBlob")
                .PUT(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<String> reply = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(201);
    }

    private static String accountSignature(String permissions) throws Exception {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(AZURE_KEY), "HmacSHA256"));
        String signed = "trial\n" + permissions + "\nb\nsco\n\n2999-01-01T00:00:00Z\n\n\n2019-12-12\n";
        String signature = Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
        return "sv=2019-12-12&ss=b&srt=sco&se=2999-01-01T00%3A00%3A00Z&sp=" + permissions + "&sig="
                + URLEncoder.encode(signature, UTF_8);
    }

    /** IAM Identity Center's GetRoleCredentials and STS's AssumeRole, written from their documentation. */
    private static final class LoopbackAwsSignIn implements AutoCloseable {
        final List<String> assumers = new CopyOnWriteArrayList<>();
        private final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

        LoopbackAwsSignIn() throws IOException {
            server.createContext("/federation/credentials", exchange -> reply(exchange, "application/json", """
                    {"roleCredentials": {"accessKeyId": "PERSON", "secretAccessKey": "dummy", "sessionToken": "dummy",
                     "expiration": 32472144000000}}
                    """));
            server.createContext("/", exchange -> {
                assumers.add(exchange.getRequestHeaders().getFirst("Authorization"));
                reply(exchange, "text/xml", """
                        <AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>READER</AccessKeyId>
                        <SecretAccessKey>dummy</SecretAccessKey><SessionToken>dummy</SessionToken>
                        <Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>
                        """);
            });
            server.start();
        }

        int port() {
            return server.getAddress().getPort();
        }

        @Override
        public void close() {
            server.stop(0);
        }

        private static void reply(HttpExchange exchange, String type, String body) throws IOException {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                LoopbackStore.send(exchange, 200, type, body.getBytes(UTF_8));
            }
        }
    }
}

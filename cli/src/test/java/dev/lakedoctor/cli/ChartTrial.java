package dev.lakedoctor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretKeySelector;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.openshift.api.model.monitoring.v1.Endpoint;
import io.fabric8.openshift.api.model.monitoring.v1.ServiceMonitor;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Helm chart, rendered by the real helm. {@code tools/chart-trial} runs it. */
@Timeout(600)
class ChartTrial {
    private static final String ROOT = System.getProperty("lakedoctor.root");
    private static final String CHART = ROOT + "/deploy/helm/lakedoctor";
    private static final String EVERYTHING =
            "--values=" + ROOT + "/cli/src/test/resources/dev/lakedoctor/cli/chart-values.yaml";
    private static final String LEAST =
            "--set=image.repository=lakedoctor,database.url=jdbc:postgresql://postgres/db,adminToken.secretName=mine";
    private static final List<Class<?>> KINDS = List.of(
            ConfigMap.class,
            Deployment.class,
            Ingress.class,
            PersistentVolumeClaim.class,
            PodDisruptionBudget.class,
            Secret.class,
            Service.class,
            ServiceAccount.class,
            ServiceMonitor.class);
    private static final ObjectMapper STRICT = strictMapper();

    @TempDir
    Path work;

    private Process service;

    @AfterEach
    void stop() throws InterruptedException {
        if (service != null) {
            service.destroyForcibly().waitFor();
        }
    }

    @Test
    void itPassesLintAndFitsKubernetesTypes() throws Exception {
        for (String values : List.of(LEAST, EVERYTHING)) {
            Outcome lint = helm("lint", "--strict", CHART, values);
            assertThat(lint.status()).as(lint.toString()).isZero();
        }
        assertThat(render(EVERYTHING))
                .<Class<?>>extracting(Object::getClass)
                .containsExactlyInAnyOrderElementsOf(KINDS);
        assertThat(render(LEAST)).noneMatch(Secret.class::isInstance).noneMatch(Ingress.class::isInstance);
        for (String wrong :
                List.of("resources.limit.memory=1Gi", "extraEnv[0].value=1", "podSecurityContext.fsGroup=a")) {
            assertThatThrownBy(() -> render(LEAST, "--set=" + wrong)).as(wrong).hasMessageContaining("io.fabric8");
        }
    }

    @Test
    void thePodIsLockedDownAndTheServiceSelectsIt() throws Exception {
        List<Object> manifests = render(LEAST, "--set=podSecurityContext.runAsNonRoot=false");
        Deployment deployment = one(manifests, Deployment.class);
        PodSpec pod = deployment.getSpec().getTemplate().getSpec();

        assertThat(pod.getSecurityContext().getRunAsNonRoot()).isTrue();
        assertThat(pod.getSecurityContext().getSeccompProfile().getType()).isEqualTo("RuntimeDefault");
        assertThat(container(manifests).getSecurityContext().getReadOnlyRootFilesystem())
                .isTrue();
        assertThat(container(manifests).getSecurityContext().getCapabilities().getDrop())
                .containsExactly("ALL");
        assertThat(deployment.getSpec().getTemplate().getMetadata().getLabels())
                .containsAllEntriesOf(one(manifests, Service.class).getSpec().getSelector());
        assertThat(one(manifests, Deployment.class)
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getVolumes())
                .anyMatch(volume -> volume.getPersistentVolumeClaim() != null
                        && volume.getPersistentVolumeClaim()
                                .getClaimName()
                                .equals(one(manifests, PersistentVolumeClaim.class)
                                        .getMetadata()
                                        .getName()));
    }

    @ParameterizedTest
    @CsvSource({
        "adminToken.secretName=, adminToken.value",
        "adminToken.value=both-of-them-are-given, adminToken.value",
        "serviceMonitor.token.value=short, token",
        "serviceMonitor.enabled=true, serviceMonitor.token.value",
        "database.url=, database.url",
        "spool.accessMode=ReadWriteOnce, ReadWriteMany",
        "ingress.enabled=true, ingress.host",
        "args[0]=demo, args"
    })
    void valuesThatCannotWorkAreRefused(String value, String named) throws Exception {
        Outcome outcome = helm("template", CHART, LEAST, "--set=" + value);
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).contains(named);
    }

    @Test
    void theRenderedServiceRefusesAStrangerWhileItsProbesAndMonitorPass() throws Exception {
        List<Object> manifests = render(
                EVERYTHING,
                newDatabase(),
                "--set=config.spring.security.filter.dispatcher-types=error",
                "--set=config.lakedoctor.require-login=false");
        String log = start(manifests);
        Matcher ready = Pattern.compile("ready at (\\S+)\n").matcher(log);
        assertThat(ready.find()).as(log).isTrue();
        String url = ready.group(1);
        Container container = container(manifests);
        Endpoint monitor =
                one(manifests, ServiceMonitor.class).getSpec().getEndpoints().get(0);
        String reader = secret(manifests, monitor.getAuthorization().getCredentials());
        String admin = "the-admin-token-of-the-trial";

        for (Probe probe :
                List.of(container.getStartupProbe(), container.getLivenessProbe(), container.getReadinessProbe())) {
            assertThat(call(url + probe.getHttpGet().getPath(), "", "").statusCode())
                    .isEqualTo(200);
        }
        for (String path : List.of("/api/v1/analyses", "/api/v1/session", "/mcp", monitor.getPath())) {
            assertThat(call(url + path, "", "").statusCode()).as(path).isEqualTo(401);
        }
        assertThat(call(url + monitor.getPath(), reader, "").body()).contains("lakedoctor_analyses_unfinished");
        assertThat(call(url + "/api/v1/tables", reader, "{}").statusCode()).isEqualTo(403);
        assertThat(call(url + "/api/v1/tables", admin, "{\"path\": \"/elsewhere\"}")
                        .body())
                .contains("abfss://lake@corp.dfs.core.windows.net/warehouse, gs://lake");
        assertThat(call(url + "/api/v1/tables", admin, " ".repeat(5000) + "{}").statusCode())
                .isEqualTo(413);
        assertThat(work.resolve("var/spool/lakedoctor/incoming")).isDirectory();
        Configuration site = new Configuration(false);
        site.addResource(work.resolve("etc/lakedoctor/core-site.xml").toUri().toURL());
        assertThat(site.getRaw("fs.azure.sas.fixed.token")).isEqualTo("sp=rl&sig=${env.SIGNATURE}");
    }

    @Test
    void withItsTokenEmptiedTheServiceDoesNotStart() throws Exception {
        String log = start(render(
                LEAST,
                newDatabase(),
                "--set-json=extraEnv=" + """
                [{"name": "LAKEDOCTOR_ADMIN_TOKEN", "value": ""}, {"name": "LAKEDOCTOR_REQUIRE_LOGIN", "value": "false"}]
                """.strip(),
                "--set=adminToken.secretName=,adminToken.value=the-admin-token-of-the-trial"));
        assertThat(log).contains("nobody could log in").doesNotContain("ready at");
    }

    /** Runs the container's arguments and variables, on loopback and with its mounts below a folder. Gives its log. */
    private String start(List<Object> manifests) throws Exception {
        Container container = container(manifests);
        Path settings = Files.createDirectories(work.resolve("etc/lakedoctor"));
        for (Map.Entry<String, String> file :
                one(manifests, ConfigMap.class).getData().entrySet()) {
            Files.writeString(settings.resolve(file.getKey()), file.getValue());
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        assertThat(container.getArgs())
                .contains(
                        "--host=0.0.0.0",
                        "--port=" + container.getPorts().get(0).getContainerPort());
        for (String argument : container.getArgs()) {
            command.add(mounted(container, argument)
                    .replace("0.0.0.0", "127.0.0.1")
                    .replaceFirst("^--port=.*", "--port=0"));
        }
        Path log = work.resolve("service.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        for (EnvVar variable : container.getEnv()) {
            builder.environment()
                    .put(
                            variable.getName(),
                            variable.getValueFrom() == null
                                    ? mounted(container, variable.getValue())
                                    : secret(manifests, variable.getValueFrom().getSecretKeyRef()));
        }
        service = builder.start();
        while (service.isAlive() && !Files.readString(log).matches("(?s).*ready at \\S+\n.*")) {
            Thread.sleep(100);
        }
        return Files.readString(log);
    }

    private String mounted(Container container, String text) {
        String path = text.substring(text.lastIndexOf('=') + 1);
        boolean isMounted =
                container.getVolumeMounts().stream().anyMatch(mount -> path.startsWith(mount.getMountPath()));
        assertThat(isMounted).as("%s lies on a volume", text).isEqualTo(path.startsWith("/"));
        return isMounted ? text.replace(path, work + path) : text;
    }

    private static String secret(List<Object> manifests, SecretKeySelector reference) {
        Secret secret = one(manifests, Secret.class);
        assertThat(reference.getName()).isEqualTo(secret.getMetadata().getName());
        return new String(Base64.getDecoder().decode(secret.getData().get(reference.getKey())), UTF_8);
    }

    /** Makes an empty database, and gives the values that name it. */
    private static String newDatabase() throws Exception {
        String server = Objects.requireNonNull(
                System.getenv("LAKEDOCTOR_TEST_DATABASE_URL"), "LAKEDOCTOR_TEST_DATABASE_URL must name a Postgres");
        Matcher parts = Pattern.compile("(.+/)[^/?]*\\?user=(.+)&password=(.+)").matcher(server);
        assertThat(parts.matches())
                .as("the URL ends with ?user=NAME&password=PASSWORD")
                .isTrue();
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + name);
        }
        return "--set-string=database.url=%s,database.username=%s,database.password.value=%s"
                .formatted(parts.group(1) + name, parts.group(2), parts.group(3));
    }

    private static HttpResponse<String> call(String url, String token, String json) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        if (!json.isEmpty()) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json));
        }
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private List<Object> render(String... values) throws Exception {
        Outcome outcome = helm(Stream.concat(Stream.of("template", "trial", CHART), Stream.of(values))
                .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        List<Object> manifests = new ArrayList<>();
        for (JsonNode manifest : STRICT.readerFor(JsonNode.class)
                .<JsonNode>readValues(outcome.out())
                .readAll()) {
            Class<?> kind = KINDS.stream()
                    .filter(type ->
                            type.getSimpleName().equals(manifest.path("kind").asText()))
                    .findFirst()
                    .orElseThrow();
            assertThat(manifest.path("apiVersion").asText()).isEqualTo(HasMetadata.getApiVersion(kind));
            manifests.add(STRICT.treeToValue(manifest, kind));
        }
        return manifests;
    }

    private Outcome helm(String... arguments) throws IOException, InterruptedException {
        Path err = work.resolve("helm.err");
        Process helm = new ProcessBuilder(
                        Stream.concat(Stream.of("helm"), Stream.of(arguments)).toList())
                .redirectError(err.toFile())
                .start();
        String out = new String(helm.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(helm.waitFor(), out, Files.readString(err));
    }

    private static Container container(List<Object> manifests) {
        return one(manifests, Deployment.class)
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0);
    }

    private static <T> T one(List<Object> manifests, Class<T> kind) {
        return manifests.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElseThrow();
    }

    /** Refuses an unknown or repeated field and a value of another type, as the API server's strict validation does. */
    private static ObjectMapper strictMapper() {
        return YAMLMapper.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .annotationIntrospector(new JacksonAnnotationIntrospector() {
                    @Override
                    public Boolean hasAnySetter(Annotated member) {
                        return false;
                    }
                })
                .build();
    }
}

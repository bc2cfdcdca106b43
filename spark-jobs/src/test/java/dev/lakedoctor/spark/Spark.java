package dev.lakedoctor.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.internal.json.Json;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A spark-submit of the built jar, on loopback. The property {@code spark.line} picks Spark 3 or 4. */
final class Spark implements AutoCloseable {
    static final Path JAR = Fixtures.ROOT.resolve("target/lakedoctor-spark.jar");

    private static final Path FETCHED = Fixtures.ROOT.resolve("spark-jobs/target");
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.net",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar",
            "sun.security.action");

    private final Process process;
    private final BufferedReader out;
    private final Path log;

    /** Starts the {@link JobShell}. {@code settings} are given as KEY=VALUE. */
    Spark(Path work, String master, String... settings) throws IOException {
        String line = System.getProperty("spark.line", "3");
        Path home = FETCHED.resolve("spark-" + line);
        String formats = Boolean.getBoolean("spark.formats") ? File.pathSeparator + FETCHED.resolve("formats/*") : "";
        String shell = JobShell.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        Path temporary = Files.createDirectories(work.resolve("tmp"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                home.resolve("jars/*") + File.pathSeparator + shell + formats));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "org.apache.spark.deploy.SparkSubmit", "--master", master, "--class", JobShell.class.getName()));
        Stream.concat(
                        Stream.of(
                                "spark.ui.enabled=false",
                                "spark.driver.host=127.0.0.1",
                                "spark.sql.shuffle.partitions=2",
                                "spark.log.level=WARN",
                                "spark.executor.extraClassPath=" + shell + formats),
                        Stream.of(settings))
                .forEach(setting -> command.addAll(List.of("--conf", setting)));
        try (JarFile jar = new JarFile(JAR.toFile())) {
            command.addAll(List.of(
                    JAR.toString(), jar.getManifest().getMainAttributes().getValue("Main-Class")));
        }
        log = Files.createTempFile(work, "driver", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(work.toFile()).redirectError(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        line.equals("3") ? "2.12" : "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME",
                        "localhost"));
        process = builder.start();
        out = process.inputReader(UTF_8);
    }

    /** Runs one of the jar's commands, and gives what it printed. */
    String run(Object... arguments) throws IOException {
        start(arguments);
        return finish();
    }

    void start(Object... arguments) throws IOException {
        String line = Stream.of(arguments).map(String::valueOf).collect(Collectors.joining("\t", "", "\n"));
        process.getOutputStream().write(line.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    String nextLine() throws IOException {
        String line = out.readLine();
        if (line == null) {
            String said = log();
            throw new AssertionError("The driver ended:\n" + said.substring(Math.max(0, said.length() - 12_000)));
        }
        return line;
    }

    String finish() throws IOException {
        StringBuilder printed = new StringBuilder();
        for (String line = nextLine(); !line.equals(JobShell.DONE); line = nextLine()) {
            printed.append(line).append('\n');
        }
        return printed.toString();
    }

    /** The rows of the statements, one after the other. */
    List<JsonNode> sql(String... statements) throws IOException {
        return run(JobShell.SQL, String.join("\t", statements))
                .lines()
                .map(row -> Json.read(row, JsonNode.class))
                .toList();
    }

    String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** The executors of a local cluster. */
    List<ProcessHandle> executors() {
        return process.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    /** Kills the driver and its executors. */
    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}

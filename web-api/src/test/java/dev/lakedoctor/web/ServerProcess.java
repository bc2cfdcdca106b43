package dev.lakedoctor.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The service in a process of its own, which a test can kill. */
public final class ServerProcess implements AutoCloseable {
    public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmn200m");

    private static final String READY = "ready at ";

    private final Process process;
    private final Path log;

    /** Starts it, without waiting. */
    public ServerProcess(Path log, Map<String, String> settings) throws IOException {
        this(log, List.of(), QUICK_START, settings);
    }

    /** {@code launcher} is a command that runs its arguments, or empty. */
    public ServerProcess(Path log, List<String> launcher, List<String> jvmOptions, Map<String, String> settings)
            throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), ServerProcess.class.getName()));
        settings.forEach((key, value) -> command.addAll(List.of(key, value)));
        this.log = log;
        this.process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public static void main(String[] keysAndValues) throws IOException {
        Map<String, String> settings = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        System.out.println(READY + Server.start(settings).url() + " ");
        // It must not outlive a test run that is itself killed.
        System.in.readAllBytes();
        System.exit(0);
    }

    /** Waits until it serves. */
    public Client client() {
        String output = Client.eventually(this::log, text -> text.contains(READY) || !process.isAlive());
        Matcher url = Pattern.compile(READY + "(\\S+) ").matcher(output);
        assertThat(url.find()).as(output).isTrue();
        return new Client(url.group(1));
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    public long pid() {
        return process.pid();
    }

    public Duration cpu() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /** As {@code kill -9}. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** As SIGTERM. {@link Process#destroy} would also close its input, which ends it another way. */
    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit().join();
    }
}

package dev.lakedoctor.web.database;

import dev.lakedoctor.core.evidence.BadInputException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;

/**
 * The database of a service that was given none. It listens on loopback behind a random password that only the data
 * folder's owner can read. It is started again if it dies, and stops when this process ends, however it ends.
 */
@Component
@ConditionalOnProperty(name = "spring.datasource.url", havingValue = "false", matchIfMissing = true)
public final class EmbeddedPostgres implements JdbcConnectionDetails, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final String USER = "lakedoctor";
    private static final int TIMEOUT_SECONDS = 600;

    /** Waits for the end of its input, which comes when this JVM closes the pipe or dies, then runs its arguments. */
    private static final String WATCHDOG = "trap '' INT TERM HUP; read -r _; exec \"$@\"";

    private final Path folder;
    private final FileChannel lock;
    private final PostgresPrograms programs;
    private final String password;
    private final int port;
    private final Process watchdog;
    private final ScheduledExecutorService monitor = Executors.newSingleThreadScheduledExecutor();

    EmbeddedPostgres(DataFolder data) {
        folder = data.folder(DataFolder.POSTGRES);
        try {
            lock = lock(data);
            try {
                programs = PostgresPrograms.in(folder);
                create();
                password = Files.readString(folder.resolve("password")).strip();
                stopLeftover();
                port = freePort();
                watchdog = process(Stream.concat(Stream.of("sh", "-c", WATCHDOG, "sh"), stopCommand().stream()))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
                startOrRelease();
            } catch (IOException failure) {
                lock.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw new BadInputException("The embedded database in " + folder + " did not start: " + failure.getMessage()
                    + "\nSPRING_DATASOURCE_URL names a database to use in its place.");
        }
    }

    @Override
    public String getJdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    @Override
    public String getUsername() {
        return USER;
    }

    @Override
    public String getPassword() {
        return password;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            synchronized (this) {
                monitor.shutdown();
            }
            watchdog.getOutputStream().close();
            watchdog.onExit().join();
        }
    }

    private FileChannel lock(DataFolder data) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        FileChannel file =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (file.tryLock() == null) {
            file.close();
            throw new BadInputException("Another lakedoctor is serving from " + data
                    + ". Stop it, or give this one its own folder with --data-dir.");
        }
        return file;
    }

    /** The cluster gets its name only when it is whole, so a first start that was killed leaves nothing in the way. */
    private void create() throws IOException {
        if (!Files.isDirectory(folder.resolve("data"))) {
            FileSystemUtils.deleteRecursively(folder.resolve("data.partial"));
            Files.writeString(folder.resolve("password"), UUID.randomUUID().toString());
            run(command(
                    "initdb",
                    "--pgdata=data.partial",
                    "--username=" + USER,
                    "--pwfile=password",
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--locale-provider=builtin",
                    "--builtin-locale=C.UTF-8"));
            Files.move(folder.resolve("data.partial"), folder.resolve("data"));
        }
    }

    /** A Postgres that outlived its watchdog is stopped. After a reboot another process may have its id. */
    private void stopLeftover() throws IOException {
        Path pidFile = folder.resolve("data/postmaster.pid");
        Optional<ProcessHandle> leftover;
        try (Stream<String> lines = Files.lines(pidFile)) {
            leftover = lines.findFirst()
                    .filter(pid -> pid.matches("\\d+"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .filter(programs::areRunBy);
        } catch (NoSuchFileException stoppedCleanly) {
            return;
        }
        if (leftover.isEmpty()) {
            Files.deleteIfExists(pidFile);
            return;
        }
        try {
            run(stopCommand());
        } catch (IOException failure) {
            if (Files.exists(pidFile)) {
                throw failure;
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // restartIfStopped handles its own failures.
    private void startOrRelease() throws IOException {
        try {
            start();
        } catch (IOException failure) {
            watchdog.getOutputStream().close();
            throw failure;
        }
        monitor.scheduleWithFixedDelay(this::restartIfStopped, 2, 2, TimeUnit.SECONDS);
    }

    private synchronized void restartIfStopped() {
        try {
            if (!monitor.isShutdown() && !isListening()) {
                LOG.warn("The embedded database has stopped, and is started again.");
                stopLeftover();
                start();
            }
        } catch (IOException failure) {
            LOG.warn("The embedded database did not start: {}", failure.getMessage());
        }
    }

    private boolean isListening() throws IOException {
        try (Socket probe = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port)) {
            return probe.isConnected();
        } catch (ConnectException refused) {
            return false;
        }
    }

    private void start() throws IOException {
        Path log = folder.resolve("postgres.log");
        if (Files.exists(log)) {
            Files.move(log, folder.resolve("postgres.previous.log"), StandardCopyOption.REPLACE_EXISTING);
        }
        // A failed statement's text and values stay out of the log.
        String options = "-p " + port + " -h 127.0.0.1 -c unix_socket_directories= -c dynamic_shared_memory_type=mmap"
                + " -c log_min_error_statement=panic -c log_error_verbosity=terse -c log_checkpoints=off"
                + " -c random_page_cost=1.1 -c jit=off";
        try {
            run(command(
                    "pg_ctl", "start", "-D", "data", "-t", "" + TIMEOUT_SECONDS, "-l", "postgres.log", "-o", options));
        } catch (IOException failure) {
            throw Files.exists(log) ? new IOException(Files.readString(log).strip(), failure) : failure;
        }
    }

    private List<String> stopCommand() {
        return command("pg_ctl", "stop", "-D", "data", "-m", "fast");
    }

    private List<String> command(String program, String... arguments) {
        return Stream.concat(programs.command(program).stream(), Stream.of(arguments))
                .toList();
    }

    private void run(List<String> command) throws IOException {
        Path output = folder.resolve("last-command.log");
        Process process =
                process(command.stream()).redirectOutput(output.toFile()).start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(Files.readString(output).strip());
        }
    }

    private ProcessBuilder process(Stream<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command.toList()).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        return builder;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}

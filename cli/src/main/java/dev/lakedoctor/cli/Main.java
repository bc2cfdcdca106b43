package dev.lakedoctor.cli;

import dev.lakedoctor.cli.commands.AnalyzeCommand;
import dev.lakedoctor.cli.commands.BundleCommand;
import dev.lakedoctor.cli.commands.CompareCommand;
import dev.lakedoctor.cli.commands.CompletionCommand;
import dev.lakedoctor.cli.commands.DemoCommand;
import dev.lakedoctor.cli.commands.ExplainCommand;
import dev.lakedoctor.cli.commands.HistoryCommand;
import dev.lakedoctor.cli.commands.RunCommand;
import dev.lakedoctor.cli.commands.ServeCommand;
import dev.lakedoctor.cli.commands.SmallFilesCommand;
import dev.lakedoctor.cli.commands.ThresholdsCommand;
import dev.lakedoctor.cli.startup.FastArgumentParser;
import dev.lakedoctor.cli.startup.OwnJarsClassLoader;
import dev.lakedoctor.cli.terminal.ExitStatus;
import dev.lakedoctor.core.report.Snippet;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code lakedoctor} command. */
@Command(
        name = "lakedoctor",
        description = "Diagnoses Spark lakehouse jobs and tables.",
        versionProvider = Main.Version.class,
        subcommands = {
            AnalyzeCommand.class,
            RunCommand.class,
            ServeCommand.class,
            CompareCommand.class,
            ExplainCommand.class,
            BundleCommand.class,
            SmallFilesCommand.class,
            HistoryCommand.class,
            DemoCommand.class,
            ThresholdsCommand.class,
            CompletionCommand.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        int status = run(out, err, args);
        if (out.checkError()) {
            err.println("lakedoctor: The output could not be written in full.");
            status = ExitStatus.BAD_INPUT;
        }
        System.exit(status);
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            OwnJarsClassLoader.install();
            Optional<FastArgumentParser.Call> usual = FastArgumentParser.parse(args);
            return usual.isPresent()
                    ? new AnalyzeCommand(usual.get()).runQuietly(out, err)
                    : parseAndRun(out, err, args);
        } catch (IOException | RuntimeException | Error failure) {
            return ExitStatus.report(failure, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int parseAndRun(PrintWriter out, PrintWriter err, String... args) {
        return new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Snippet.Form.class, Main::form)
                .setExecutionExceptionHandler((failure, command, parsed) -> ExitStatus.report(failure, err))
                .execute(args);
    }

    /** picocli's own message would list each form twice, once in capitals. */
    private static Snippet.Form form(String label) {
        for (Snippet.Form form : Snippet.Form.values()) {
            if (form.label().equalsIgnoreCase(label)) {
                return form;
            }
        }
        throw new CommandLine.TypeConversionException(
                "'" + label + "' is not one of " + List.of(Snippet.Form.values()));
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"lakedoctor " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}

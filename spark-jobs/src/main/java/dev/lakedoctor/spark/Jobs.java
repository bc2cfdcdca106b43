package dev.lakedoctor.spark;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.spark.backfill.BackfillCommand;
import dev.lakedoctor.spark.census.CensusCommand;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.function.ToIntFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The jar's commands. The exit status is 0, or 2 for bad usage or input; any other failure is thrown, for Spark to report. */
@Command(
        name = "spark-submit lakedoctor-spark.jar",
        subcommands = {BackfillCommand.class, CensusCommand.class})
public final class Jobs implements ToIntFunction<String[]> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Override
    public int applyAsInt(String[] arguments) {
        CommandLine commands =
                new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
        commands.setOut(new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), true));
        try {
            return new CommandLine.RunLast().execute(commands.parseArgs(arguments));
        } catch (CommandLine.ParameterException wrong) {
            System.err.println("lakedoctor: " + Secrets.mask(String.valueOf(wrong.getMessage())));
            wrong.getCommandLine().usage(System.err);
            return CommandLine.ExitCode.USAGE;
        } catch (CommandLine.ExecutionException failure) {
            if (failure.getCause() instanceof BadInputException bad) {
                System.err.println("lakedoctor: " + bad.getMessage());
                return CommandLine.ExitCode.USAGE;
            }
            throw failure;
        }
    }
}

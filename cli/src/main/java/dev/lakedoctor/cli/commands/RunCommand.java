package dev.lakedoctor.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.cli.job.EventLogLocator;
import dev.lakedoctor.cli.job.EventLogLocator.LogLocation;
import dev.lakedoctor.cli.job.JobOutput;
import dev.lakedoctor.cli.job.JobProcess;
import dev.lakedoctor.cli.job.Retries;
import dev.lakedoctor.cli.job.SubmitSettings;
import dev.lakedoctor.cli.remote.ServiceClient;
import dev.lakedoctor.cli.terminal.ExitStatus;
import dev.lakedoctor.cli.terminal.PathArguments;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        customSynopsis = "lakedoctor run [OPTION...] [PATH...] -- COMMAND...",
        description = {
            "Run a job, and diagnose it from its output, its event log and its exit status.",
            "The job's output and signals are passed through, and the report follows on standard error. With --format,"
                    + " standard output holds only the report, and all the job's output goes to standard error."
        },
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "N:The job's exit status; with --retry, that of its last attempt",
            "1-4:As for analyze, where the job exited with 0 and --fail-on or a gate was given",
            "2:Bad usage, and the job was not started"
        })
public final class RunCommand extends DiagnosingCommand {
    private static final String OUTPUT = "job output";

    @Parameters(
            paramLabel = "[PATH...] -- COMMAND",
            hideParamSyntax = true,
            description = "More evidence, such as writer settings or the table, and then the command, such as"
                    + " spark-submit with its arguments.")
    List<String> words = List.of();

    @Option(
            names = "--retry",
            paramLabel = "N",
            description = "Run a failed spark-submit again up to N times, where that is known to be safe, with the"
                    + " Spark settings that cure it. Default: 0.")
    int mostRetries;

    @Option(
            names = "--retry-wait",
            paramLabel = "SECONDS",
            description = "How long to wait before a retry that changes nothing. Default: 30.")
    int retryWaitSeconds = 30;

    /** One run of the command. */
    private record Attempt(List<String> command, int status, JobOutput output) {
        String text() {
            return new String(output.bytes(), UTF_8);
        }
    }

    @Override
    int run(PrintWriter out, PrintWriter err) throws IOException {
        List<String> command = command();
        List<String> paths = words.subList(0, words.size() - command.size());
        if (paths.contains(PathArguments.STANDARD_INPUT)) {
            throw new BadInputException("Standard input goes to the job, so it cannot be evidence.");
        }
        if (mostRetries < 0 || retryWaitSeconds < 0) {
            throw new BadInputException("--retry and --retry-wait take a number from 0 up.");
        }
        Options options = options();
        Analyzer.load().validate(options);
        ServiceClient service = server == null ? null : service(server);
        Report baseline = baseline(options, err);

        JobProcess job = new JobProcess(format == null ? System.out : System.err, System.err);
        Retries retries = new Retries(mostRetries, command, err);
        Attempt attempt = attempt(job, command);

        // From here on, nothing of ours may hide the job's status: a scheduler would run a finished job again.
        int ownStatus;
        try {
            Report report = diagnose(attempt, paths, options, service, err);
            while (attempt.status != 0 && retries.prepare(report, attempt.text(), job.wasSignalled())) {
                if (retries.command().equals(attempt.command)) {
                    err.println("lakedoctor: Waiting " + Words.count(retryWaitSeconds, "second") + " first.");
                    err.flush();
                    TimeUnit.SECONDS.sleep(retryWaitSeconds);
                }
                err.flush();
                attempt = attempt(job, retries.command());
                report = diagnose(attempt, paths, options, service, err);
            }
            ownStatus = print(report, baseline, format == null ? err : new PrintWriter(System.out, true, UTF_8), err);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            ownStatus = ExitStatus.report(stopped, err);
        } catch (IOException | RuntimeException | Error failure) {
            ownStatus = ExitStatus.report(failure, err);
        }
        retries.summarize(attempt.status);
        boolean gated = failOn == null ? gates.isAnySet() : failOn != ExitStatus.FailOn.NEVER;
        return attempt.status == 0 && gated ? ownStatus : attempt.status;
    }

    private static Attempt attempt(JobProcess job, List<String> command) {
        JobOutput output = new JobOutput();
        try {
            return new Attempt(command, job.run(command, output), output);
        } catch (InterruptedException stopped) {
            throw new IllegalStateException(stopped);
        }
    }

    private List<String> command() {
        List<String> all = spec.commandLine().getParseResult().originalArgs();
        int dashes = all.indexOf("--");
        if (dashes < 0 || dashes == all.size() - 1) {
            throw new BadInputException("Put the job's command after --, as in: lakedoctor run -- spark-submit job.py");
        }
        return all.subList(dashes + 1, all.size());
    }

    /** A job cannot be run again for its output, so what cannot be reached is named and the rest is diagnosed. */
    private static Report diagnose(
            Attempt attempt, List<String> given, Options asked, @Nullable ServiceClient service, PrintWriter err)
            throws IOException {
        err.println();
        err.println("lakedoctor: The job exited with status " + attempt.status + ".");
        SubmitSettings settings = new SubmitSettings(attempt.command, System.getenv());
        boolean isFinal = attempt.status != 0 || settings.exitsAsTheDriverDoes();
        if (!isFinal) {
            err.println("lakedoctor: In this deploy mode, that status shows only that the job was submitted.");
        }
        Options options = asked.withExitStatus(isFinal ? attempt.status : null);
        byte[] output = attempt.output.bytes();
        List<String> paths = new ArrayList<>(given);
        Options ofJob = options;
        Optional<LogLocation> log = EventLogLocator.find(new String(output, UTF_8), settings);
        if (log.isPresent()) {
            try {
                paths.addAll(log.get().logs(Analyzer.load()));
                ofJob = options.withApplication(
                        options.application().orElse(log.get().applicationId()));
            } catch (IOException | BadInputException failure) {
                ExitStatus.report(
                        new BadInputException(
                                Secrets.mask("The event log of " + log.get().applicationId() + " could not be read in "
                                        + log.get().folder() + ": " + failure)),
                        err);
            }
        }
        if (service != null) {
            try {
                return upload(service, output, paths, ofJob, err);
            } catch (BadInputException failure) {
                ExitStatus.report(failure, err);
                err.println("lakedoctor: The service has no analysis of this job, so it is diagnosed here.");
            }
        }
        try {
            return analyzeLocally(evidence(output, paths), ofJob, err);
        } catch (BadInputException failure) {
            if (paths.isEmpty()) {
                throw failure;
            }
            ExitStatus.report(failure, err);
            return analyzeLocally(evidence(output, List.of()), options, err);
        }
    }

    private static List<Evidence> evidence(byte[] output, List<String> paths) {
        List<Evidence> evidence = new ArrayList<>(PathArguments.evidence(paths));
        evidence.add(Evidence.stream(OUTPUT, new ByteArrayInputStream(output)));
        return evidence;
    }

    private static Report upload(
            ServiceClient service, byte[] output, List<String> paths, Options options, PrintWriter err)
            throws IOException {
        Path scratch = Files.createTempDirectory("lakedoctor-run");
        try {
            List<String> all = new ArrayList<>(paths);
            all.add(Files.write(scratch.resolve(OUTPUT), output).toString());
            return analyzeOnServer(service, null, all, options, err);
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }
}

package dev.lakedoctor.cli;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.compare.Comparison;
import dev.lakedoctor.core.compare.Comparisons;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.format.ComparisonFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Say what changed between two runs, and what explains the difference in their time.",
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:They were compared", "2:Bad usage, or A or B could not be read", "4:lakedoctor crashed"})
final class CompareCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";

    @Parameters(
            index = "0",
            paramLabel = "A",
            description = "The earlier or healthy run: an event log, or a folder or archive of its evidence.")
    String first = "";

    @Parameters(index = "1", paramLabel = "B", description = "The run to hold against it.")
    String second = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    ComparisonFormat format = ComparisonFormat.TEXT;

    @Option(names = "--app-a", paramLabel = "ID", description = "The application to pick, if A is a folder of many.")
    @Nullable
    String firstApplication;

    @Option(names = "--app-b", paramLabel = "ID", description = "The same for B.")
    @Nullable
    String secondApplication;

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description = "Set a threshold for both; `lakedoctor thresholds` lists them.")
    Map<String, Double> thresholds = new LinkedHashMap<>();

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Override
    public Integer call() {
        Libraries.silence();
        if (first.equals(STANDARD_INPUT) && second.equals(STANDARD_INPUT)) {
            throw new BadInputException("Only one of A and B can be standard input.");
        }
        Analyzer analyzer = Analyzer.load();
        Options options = Options.defaults().withThresholds(thresholds);
        Facts before = analyzer.read(evidence(first), options.withApplication(firstApplication));
        Facts after = analyzer.read(evidence(second), options.withApplication(secondApplication));
        Comparison comparison =
                Comparisons.of(before, analyzer.judge(before, options), after, analyzer.judge(after, options));
        spec.commandLine().getOut().print(format.render(comparison));
        return ExitStatus.OK;
    }

    private static List<Evidence> evidence(String path) {
        return List.of(
                path.equals(STANDARD_INPUT) ? Evidence.stream("standard input", System.in) : Evidence.path(path));
    }
}

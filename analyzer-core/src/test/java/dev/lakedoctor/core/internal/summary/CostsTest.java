package dev.lakedoctor.core.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Rates;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.format.Format;
import dev.lakedoctor.core.internal.read.FactsMerger;
import dev.lakedoctor.core.internal.rules.run.SlowLogs;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.core.text.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CostsTest {
    private static final double HOUR_MS = 3_600_000;
    private static final Percentage CLOSE = Percentage.withPercentage(0.1);
    private static final Pattern TIME = Pattern.compile("(?<=:)1\\d{12}(?=[,}])");
    private static final String OVERSIZED = "run/oversized-executors";

    @ParameterizedTest
    @MethodSource("dev.lakedoctor.core.internal.rules.run.SlowLogs#names")
    void findingsAddUpToTheRunsWasteWhichIsNoMoreThanItPaid(String log) {
        Report report = SlowLogs.report(SlowLogs.facts(log), SlowLogs.ANY_COST);
        RunCost cost = cost(report);
        Map<String, Waste> wastes = new HashMap<>();
        report.findings().stream().filter(it -> it.waste() != null).forEach(it -> wastes.put(it.key(), it.waste()));

        assertThat(wastes.values().stream()
                        .filter(it -> it.countedIn() == null)
                        .mapToDouble(Waste::coreHours)
                        .sum())
                .isCloseTo(cost.wastedCoreHours(), within(1e-5));
        assertThat(wastes.values())
                .allMatch(it ->
                        it.countedIn() == null || wastes.get(it.countedIn()).countedIn() == null);
        assertThat(cost.wastedCoreHours()).isLessThanOrEqualTo(cost.paidCoreHours());
        assertThat(cost.usedCoreHours()).isLessThanOrEqualTo(cost.paidCoreHours());
        assertThat(cost.price()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "local[2], client, 0, 0, 2",
        "yarn, client, 3, 2, 11",
        "yarn, cluster, 3, 2.375, 11",
        "spark://a:1, cluster, 3, 2, 10"
    })
    void aDriverIsPaidForBesideTheExecutors(
            String master, String mode, int cores, double driverGib, double executorGib) {
        Report report = SlowLogs.report(
                SlowLogs.edited(
                        "sizing-2-cores",
                        line -> cluster(
                                line,
                                master,
                                "spark.submit.deployMode=" + mode,
                                "spark.driver.cores=3",
                                "spark.driver.memory=2g",
                                "spark.executor.memory=10g")),
                Map.of());
        RunSummary run = report.runs().get(0);
        double hours = run.durationMs() / HOUR_MS;
        double executorHours = run.sizing().paidCoreMs() / HOUR_MS / 2;

        assertThat(run.cost().paidCoreHours()).isCloseTo(2 * executorHours + cores * hours, CLOSE);
        assertThat(run.cost().paidMemoryGibHours()).isCloseTo(executorGib * executorHours + driverGib * hours, CLOSE);
    }

    @Test
    void memoryUseIsUnknownWithoutPeaks() {
        Report report =
                SlowLogs.report(SlowLogs.edited("spill", line -> line.replace("JVMHeapMemory", "Other")), Map.of());

        assertThat(cost(SlowLogs.report("spill")).usedMemoryGibHours()).isPositive();
        assertThat(cost(report).usedMemoryGibHours()).isNull();
        assertThat(Format.TEXT.render(report)).contains("The memory used is unknown");
    }

    @Test
    void aLogWithNoEndIsPartialAndNoLoss() {
        RunCost cost = cost(SlowLogs.report("incomplete"));

        assertThat(cost.partial()).isTrue();
        assertThat(cost.wastedCoreHours()).isZero();
    }

    @Test
    void aChainCountsOnceUnderItsRoot() {
        Report report = SlowLogs.report(SlowLogs.facts("record-index-fallback"), SlowLogs.ANY_COST);
        Finding root = SlowLogs.finding(report, "index/record-index-fallback");
        Waste scan = SlowLogs.finding(report, "index/full-scan").waste();

        assertThat(scan.countedIn()).isEqualTo(root.key());
        assertThat(root.waste().coreHours()).isGreaterThanOrEqualTo(scan.coreHours());
    }

    @Test
    void idleCoresCountOnlyWhatTheirCauseDoesNot() {
        Report report = SlowLogs.report(
                SlowLogs.edited(
                        "driver-gap",
                        line -> cluster(line, "yarn").replaceAll("\"Total Cores\":\\d+", "\"Total Cores\":64")),
                Map.of());
        RunCost cost = cost(report);

        assertThat(SlowLogs.finding(report, "run/driver-gap").waste().coreHours())
                .isGreaterThan(
                        SlowLogs.finding(report, "run/idle-executors").waste().coreHours());
        assertThat(cost.wastedCoreHours())
                .isBetween(
                        cost.paidCoreHours() - cost.usedCoreHours() - cost.driverCoreHours(),
                        cost.paidCoreHours() - cost.usedCoreHours());
    }

    @Test
    void aFailedRunIsWastedFromItsLastFinishedWrite() {
        Options failed = Options.defaults().withExitStatus(1);
        Report nothingKept =
                SlowLogs.ANALYZER.judge(SlowLogs.facts("gc-pressure"), failed.withThresholds(SlowLogs.ANY_COST));
        RunCost written = cost(SlowLogs.ANALYZER.judge(SlowLogs.facts("few-files-written"), failed));

        assertThat(nothingKept.findings().get(0).waste().coreHours())
                .isEqualTo(cost(nothingKept).paidCoreHours());
        assertThat(SlowLogs.finding(nothingKept, "run/gc-pressure").waste().countedIn())
                .isEqualTo(nothingKept.findings().get(0).key());
        assertThat(written.wastedCoreHours()).isLessThan(written.paidCoreHours() / 2);
    }

    @Test
    void anAttemptThatWasRunAgainIsWasted() {
        Report report = SlowLogs.report(FactsMerger.merge(attempt(1), attempt(2)), Map.of());

        assertThat(report.runs()).hasSize(2);
        assertThat(report.runs().get(0).cost().wastedCoreHours())
                .isEqualTo(report.runs().get(0).cost().paidCoreHours());
        assertThat(report.runs().get(1).cost().wastedCoreHours()).isZero();
    }

    @Test
    void aHeapThatWasNeverNeededIsWastedMemory() {
        Report report = SlowLogs.report(longRunWithHeap("40g"), Map.of());
        Finding oversized = SlowLogs.finding(report, OVERSIZED);

        assertThat(SlowLogs.proposed(oversized))
                .containsOnly(
                        Map.entry("spark.executor.memory", "2g"), Map.entry("spark.executor.memoryOverhead", "4g"));
        assertThat(oversized.waste().coreHours()).isZero();
        assertThat(oversized.waste().memoryGibHours())
                .isPositive()
                .isLessThan(cost(report).paidMemoryGibHours());
        double executorHours = report.runs().get(0).sizing().paidCoreMs() / HOUR_MS / 2;
        double othersHours = report.findings().stream()
                        .filter(other -> other.waste() != null && other.waste().countedIn() == null)
                        .mapToDouble(other -> other.waste().coreHours())
                        .sum()
                / 3;
        assertThat(oversized.waste().memoryGibHours())
                .as("38 GiB, in the time that no other finding has")
                .isCloseTo(38 * (executorHours - othersHours), Percentage.withPercentage(2));
        assertThat(SlowLogs.report(longRunWithHeap("3g"), Map.of()).findings())
                .extracting(Finding::id)
                .doesNotContain(OVERSIZED);
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void everyFormatGivesThePrice(Format format) {
        Report report = SlowLogs.ANALYZER.judge(
                SlowLogs.facts("skew"), Options.defaults().withRates(new Rates(40.0, 5.0, null, "EUR")));
        RunCost cost = cost(report);

        assertThat(cost.price()).isCloseTo(40 * cost.paidCoreHours() + 5 * cost.paidMemoryGibHours(), CLOSE);
        assertThat(format.render(report))
                .contains(format == Format.JSON ? cost.price().toString() : Words.price(cost.price(), "EUR"));
    }

    @Test
    void aRateThatNoOneCanPayIsRefused() {
        assertThatThrownBy(() -> new Rates(-1.0, null, null, "USD")).hasMessageContaining("a core-hour");
        assertThatThrownBy(() -> new Rates(null, Double.NaN, null, "USD")).hasMessageContaining("memory");
        assertThatThrownBy(() -> new Rates(1.0, null, null, "=1+1")).isInstanceOf(BadInputException.class);
    }

    private static Facts attempt(int number) {
        return SlowLogs.edited(
                "sizing-2-cores",
                line -> TIME.matcher(line)
                        .replaceAll(time -> Long.toString(Long.parseLong(time.group()) + number * 60_000L))
                        .replace("\"App ID\":", "\"App Attempt ID\":\"" + number + "\",\"App ID\":"));
    }

    /** A hundred times as long, with a peak heap of 1 GiB. */
    private static Facts longRunWithHeap(String heap) {
        long start = SlowLogs.facts("sizing-2-cores").runs().get(0).coverage().fromMs();
        return SlowLogs.edited(
                "sizing-2-cores",
                line -> TIME.matcher(cluster(line, "yarn", "spark.executor.memory=" + heap))
                        .replaceAll(time -> Long.toString(start + (Long.parseLong(time.group()) - start) * 100))
                        .replaceAll("\"JVMHeapMemory\":\\d+", "\"JVMHeapMemory\":" + (1 << 30)));
    }

    private static String cluster(String line, String master, String... settings) {
        String changed = line.replaceAll("\"spark\\.(driver\\.memory|submit\\.deployMode)\":", "\"unused.$1\":");
        return SlowLogs.withMaster(
                master.startsWith("local") ? changed : changed.replace("ID\":\"driver\"", "ID\":\"1\""),
                master,
                settings);
    }

    private static RunCost cost(Report report) {
        return report.lastRun().orElseThrow().cost();
    }
}

package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.internal.settings.SettingRegistry;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.TableSummary;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table and one of its checks at one scan.
 *
 * @param settings its properties, and the writer's settings that were given
 * @param figures its sizes, and the figures that the check decides by
 * @param lastCommit the time of its newest commit
 * @param lastMaintenance that of its newest commit that only rearranged data
 * @param finding absent where the check was clear
 * @param wastedBytes the finding's, even if they are counted under another
 */
record TableState(
        Map<String, String> settings,
        List<Measurement> figures,
        @Nullable Instant lastCommit,
        @Nullable Instant lastMaintenance,
        @Nullable ReportedFinding finding,
        long wastedBytes) {
    static TableState with(Finding finding, TableSummary table) {
        return of(
                table,
                finding.measurements(),
                ReportedFinding.of(finding),
                finding.waste() == null ? 0 : finding.waste().storedBytes());
    }

    static TableState clearOf(String check, Report report, TableSummary table) {
        List<Measurement> measured = report.checks().stream()
                .filter(each -> each.name().equals(check))
                .flatMap(each -> each.measurements().stream())
                .toList();
        return of(table, measured, null, 0);
    }

    Optional<Measurement> figure(String name) {
        return figures.stream().filter(figure -> figure.name().equals(name)).findFirst();
    }

    private static TableState of(
            TableSummary table, List<Measurement> measured, @Nullable ReportedFinding finding, long wasted) {
        Map<String, String> settings = new TreeMap<>(table.properties());
        settings.keySet().removeIf(key -> SettingRegistry.find(key).isEmpty() || key.endsWith("checksum"));
        table.settings().stream()
                .filter(setting -> setting.basis() == TableSummary.SettingBasis.GIVEN)
                .forEach(setting -> settings.put(setting.key(), setting.value()));
        List<Measurement> figures = Stream.concat(
                        measured.stream().filter(figure -> figure.threshold() != null),
                        table.measurements().stream().filter(figure -> TableFixJudge.SIZES.contains(figure.name())))
                .toList();
        List<Commit> commits = table.layout().commits();
        return new TableState(
                settings,
                figures,
                newest(commits.stream()),
                newest(commits.stream().filter(Commit::maintenance)),
                finding,
                wasted);
    }

    private static @Nullable Instant newest(Stream<Commit> commits) {
        return commits.map(Commit::time).max(Comparator.naturalOrder()).orElse(null);
    }
}

package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.internal.settings.SettingRegistry;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.web.findings.FixResult;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding, as it is kept to rank waste and to judge fixes by.
 *
 * @param remedy the text of its first remedy, with the settings that it changes
 * @param advised the settings that any of its remedies names
 * @param wastes whether it wastes anything, even if that is counted under another finding
 */
record ReportedFinding(String check, String title, @Nullable String remedy, Set<String> advised, boolean wastes) {
    static ReportedFinding of(Finding finding) {
        Set<String> advised = new TreeSet<>();
        finding.remedies().stream().flatMap(remedy -> remedy.changes().stream()).forEach(change -> {
            advised.add(change.configKey());
            advised.addAll(SettingRegistry.names(change.key()));
        });
        return new ReportedFinding(
                finding.check(),
                finding.title(),
                finding.remedies().stream()
                        .findFirst()
                        .map(ReportedFinding::words)
                        .orElse(null),
                advised,
                finding.waste() != null);
    }

    /** Those that someone may set out to fix. A log's missing end says nothing of the job. */
    static List<Finding> worthFixing(Report report) {
        return report.findings().stream()
                .filter(finding -> finding.waste() != null
                        || (finding.severity().reaches(Severity.WARNING)
                                && !finding.id().equals("run/incomplete")))
                .toList();
    }

    /** The part of its waste that no other finding's holds. */
    static Optional<Waste> counted(Finding finding) {
        return Optional.ofNullable(finding.waste()).filter(waste -> waste.countedIn() == null);
    }

    /** The settings that differ, the advised ones first. */
    List<FixResult.Change> changes(Map<String, String> before, Map<String, String> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> new FixResult.Change(key, before.get(key), after.get(key), advised.contains(key)))
                .sorted(Comparator.comparing((FixResult.Change change) -> !change.advised())
                        .thenComparing(FixResult.Change::name))
                .toList();
    }

    /** A remedy is never shown without its risk and its precondition. */
    private static String words(Remedy remedy) {
        String settings = remedy.config().entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(", "));
        return (remedy.risk() == Remedy.Risk.DISRUPTIVE ? "Disruptive: " : "")
                + remedy.text()
                + (settings.isEmpty() ? "" : " (" + settings + ")")
                + (remedy.precondition() == null ? "" : " Only if: " + remedy.precondition());
    }
}

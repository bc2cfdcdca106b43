package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.internal.remedy.Snippets;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.core.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The parts of a finding that are data, as sentences. */
final class FindingWords {
    private static final int LONGEST_VALUE = 120;

    private FindingWords() {}

    /** Where it happened, what it costs, what became of the write and what was measured: each as a label and a value. */
    static List<String> particulars(Finding finding) {
        List<String> lines = new ArrayList<>();
        if (finding.phase() != null) {
            lines.add("Phase: " + finding.phase().label()
                    + (finding.operation() == null ? "" : " of " + finding.operation()));
        }
        if (finding.dataLanded() != null) {
            lines.add("Data landed: " + finding.dataLanded().label());
        }
        if (finding.retry() != null) {
            lines.add("Running it again: " + retry(finding.retry()));
        }
        if (finding.atStake().timeMs() > 0) {
            lines.add("Time at stake: " + Words.duration(finding.atStake().timeMs()));
        }
        if (finding.atStake().bytes() > 0) {
            lines.add("Data at stake: " + Words.bytes(finding.atStake().bytes()));
        }
        if (finding.waste() != null) {
            lines.add("Waste: " + CostWords.waste(finding.waste()));
        }
        if (!finding.measurements().isEmpty()) {
            lines.add("Measured: "
                    + finding.measurements().stream()
                            .map(FindingWords::measurement)
                            .collect(Collectors.joining("; ")));
        }
        return lines;
    }

    static String retry(Retry retry) {
        return switch (retry) {
            case SAFE -> "safe";
            case FAILS_AGAIN -> "it will fail the same way";
            case UNSAFE -> "unsafe";
            case UNKNOWN -> "cannot tell whether it is safe";
        };
    }

    /** The text of a remedy with its risk, its precondition and what it was tried on. */
    static String remedy(Remedy remedy) {
        String risk = switch (remedy.risk()) {
            case SAFE -> "";
            case DISRUPTIVE -> " (Disruptive.)";
            case EXPLAIN_ONLY ->
                remedy.changes().isEmpty() && remedy.command() == null ? "" : " (Needs your decision.)";
        };
        return remedy.text()
                + changes(remedy)
                + risk
                + (remedy.precondition() == null ? "" : " Precondition: " + remedy.precondition())
                + (remedy.tried() == null ? "" : " (Tried on " + remedy.tried() + ".)");
    }

    /** What the code does not show: the values that it replaces, and the settings to remove. */
    private static String changes(Remedy remedy) {
        List<String> present = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        for (Remedy.Change change : remedy.changes()) {
            if (change.current() != null) {
                present.add(change.configKey() + "=" + Words.clip(change.current(), LONGEST_VALUE));
            }
            if (change.value() == null) {
                removed.add(change.configKey());
            }
        }
        return (present.isEmpty() ? "" : " The job has " + String.join(", ", present) + ".")
                + (removed.isEmpty() ? "" : " Unset " + String.join(", ", removed) + ".");
    }

    /** All that a remedy has to copy. A report of the first release comes without it. */
    static List<Snippet> snippets(Remedy remedy) {
        return Snippets.complete(remedy).snippets();
    }

    static String place(Citation citation) {
        return citation.locator().isEmpty() ? citation.source() : citation.source() + ", " + citation.locator();
    }

    static List<Finding> effects(Finding cause, Report report) {
        return report.findings().stream()
                .filter(finding -> cause.key().equals(finding.causedBy()))
                .toList();
    }

    /** The line under a finding's title: its id, its confidence, and the id of its cause. */
    static String subtitle(Finding finding, Report report, UnaryOperator<String> quoteId) {
        return quoteId.apply(finding.id()) + ", " + finding.confidence().label()
                + report.findings().stream()
                        .filter(cause -> cause.key().equals(finding.causedBy()))
                        .findFirst()
                        .map(cause -> ", follows from " + quoteId.apply(cause.id()))
                        .orElse("");
    }

    /** Replaces what could drive a terminal, reorder a line or break XML. Tabs and line feeds stay. */
    static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.replace("\r\n", "\n").codePoints().forEach(point -> {
            boolean control = Character.isISOControl(point) && point != '\n' && point != '\t';
            boolean reorders = (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
            boolean illegal = (point >= 0xd800 && point <= 0xdfff) || point == 0xfffe || point == 0xffff;
            safe.appendCodePoint(control || reorders || illegal ? 0xfffd : point);
        });
        return safe.toString();
    }

    /** The same, on one line. */
    static String oneLine(String text) {
        return printable(text).replace('\n', ' ').replace('\t', ' ');
    }

    static String measurement(Measurement measurement) {
        String value = measurement.name() + " " + quantity(measurement.value(), measurement.unit());
        return measurement.threshold() == null
                ? value
                : value + " (threshold " + quantity(measurement.threshold(), measurement.unit()) + ")";
    }

    private static String quantity(BigDecimal value, String unit) {
        return switch (unit) {
            case Measurement.MILLIS -> Words.duration(value.longValue());
            case Measurement.BYTES -> Words.bytes(value.longValue());
            case "%", "" -> Words.number(value.doubleValue()) + unit;
            case "share" -> Words.percent(value.doubleValue());
            case "count" -> Words.number(value.doubleValue());
            default ->
                Words.number(value.doubleValue()) + " "
                        + (value.compareTo(BigDecimal.ONE) == 0 ? unit.replaceFirst("s$", "") : unit);
        };
    }
}

package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.findings.ChainDetails;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words an alert. */
final class ChainMessage {
    private ChainMessage() {}

    static Message of(UUID id, ChainChanged change, ChainDetails details) {
        String severity = change.severity().label().toUpperCase(Locale.ROOT);
        String prefix = switch (change.event()) {
            case OPENED -> severity;
            case WORSENED -> "NOW " + severity;
            case RESOLVED -> "RESOLVED";
        };
        String headline = prefix + " in " + change.subject().kind().label() + " "
                + change.subject().name() + ": " + change.title();
        boolean open = change.event() != ChainChanged.Change.RESOLVED;
        List<String> paragraphs = new ArrayList<>();
        paragraphs.add((open ? "Cause: " : "This is no longer found. The cause was: ") + details.cause());
        if (open && change.findings().size() > 1) {
            paragraphs.add(change.findings().stream()
                    .skip(1)
                    .map(finding -> "└ causes " + finding.title())
                    .collect(Collectors.joining("\n")));
        }
        paragraphs.add((open ? "Data landed: " : "Data landed at the time: ") + landed(details));
        if (open && details.retry() == Retry.UNSAFE) {
            paragraphs.add("Do not rerun this job unchanged: a second run could write rows twice or damage the data.");
        }
        paragraphs.add(details.remedy() == null ? "Remedy: see the report." : remedy(details.remedy(), open));
        paragraphs.add((details.applicationId() == null ? "" : "Application: " + details.applicationId() + "\n")
                + "Owner: " + Objects.requireNonNullElse(details.owner(), "none")
                + change.findings().stream()
                        .limit(1)
                        .map(root -> "\nFinding: " + root.findingId())
                        .collect(Collectors.joining()));
        return new Message(id, change.chainId(), headline, paragraphs, details.link(), change.with(details));
    }

    private static String landed(ChainDetails details) {
        if (details.dataLanded() == null) {
            return "does not apply, since this is not about a failed write";
        }
        return word(details.dataLanded())
                + details.tables().stream()
                        .filter(table -> details.tables().size() > 1)
                        .map(table -> "\n  " + Objects.toString(table.name(), Objects.toString(table.path(), "")) + ": "
                                + word(table.dataLanded()))
                        .collect(Collectors.joining());
    }

    private static String word(@Nullable DataLanded landed) {
        return landed == null || landed == DataLanded.UNKNOWN ? "cannot tell" : landed.label();
    }

    /** A remedy is never cut short, since half of a command or of its condition could do harm. */
    private static String remedy(Remedy remedy, boolean open) {
        String risk = switch (remedy.risk()) {
            case SAFE -> "safe";
            case DISRUPTIVE -> "disruptive";
            case EXPLAIN_ONLY -> "needs your decision";
        };
        String label = (open ? "First remedy (" : "The first remedy at the time (") + risk + "): ";
        String words =
                label + remedy.text() + (remedy.precondition() == null ? "" : "\nOnly if: " + remedy.precondition());
        String unset = remedy.changes().stream()
                .filter(change -> open && change.value() == null)
                .map(change -> "\nUnset " + change.configKey() + ".")
                .collect(Collectors.joining());
        String code = remedy.snippets().stream()
                .filter(snippet -> open)
                .map(snippet -> "\n" + snippet.where() + ":\n"
                        + snippet.code().indent(4).stripTrailing())
                .collect(Collectors.joining());
        return Stream.of(words + unset + code, words + "\nIts code is in the report.")
                .filter(text -> text.length() <= Message.LONGEST_PARAGRAPH)
                .findFirst()
                .orElse(label + "it is too long for this message. See the report.");
    }
}

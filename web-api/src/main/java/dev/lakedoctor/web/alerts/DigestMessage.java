package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.cost.OwnerCosts;
import dev.lakedoctor.web.cost.WasteRow;
import dev.lakedoctor.web.cost.WasteTotals;
import dev.lakedoctor.web.findings.FixResult;
import dev.lakedoctor.web.findings.Subject;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a digest. */
final class DigestMessage {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int LONGEST_LINE = 270;
    private static final int MOST_FIXES = 10;

    private DigestMessage() {}

    static Message of(UUID id, Digest digest) {
        String headline =
                "Weekly digest for " + Objects.requireNonNullElse(digest.owner(), "jobs and tables with no owner")
                        + ": " + digest.open().total() + " open, "
                        + digest.opened().total() + " new, " + digest.resolved().total() + " resolved";
        List<String> paragraphs = new ArrayList<>(List.of(
                Words.count(digest.jobs(), "job") + " and " + Words.count(digest.tables(), "table") + ", from "
                        + TIME.format(digest.from()) + " to " + TIME.format(digest.to()) + " UTC.",
                list("Open findings", digest.open()),
                list("New", digest.opened()),
                list("Resolved", digest.resolved()),
                waste(digest.costs()),
                fixes(digest.costs().fixes())));
        return new Message(id, id, headline, paragraphs, digest.link(), digest);
    }

    private static String list(String heading, Digest.Findings findings) {
        long more = findings.total() - findings.items().size();
        return heading + ": " + (findings.total() == 0 ? "none" : findings.total())
                + lines(findings.items().stream()
                        .map(each -> each.severity().label().toUpperCase(Locale.ROOT) + " in " + each.subject() + ": "
                                + each.title()))
                + (more > 0 ? "\n- and " + more + " more" : "");
    }

    private static String waste(OwnerCosts.Period costs) {
        WasteTotals totals = costs.totals();
        long leftOut = totals.uncostedRuns() + totals.pendingRuns();
        return "Waste: "
                + (costs.remedies().isEmpty()
                        ? "none found"
                        : amount(costs.totals().waste()))
                + ". " + Words.count(totals.runs(), "run") + " paid for " + Words.figure(totals.paidCoreHours())
                + " core-hours"
                + (leftOut > 0 ? ", and the cost of " + leftOut + " more is not known." : ".")
                + lines(costs.remedies().stream()
                        .map(row -> amount(row) + " in " + row.subject() + ": " + row.title()));
    }

    private static String amount(WasteRow row) {
        return amount(row.coreHours(), row.memoryGibHours(), row.storedBytes(), row.price(), row.currency());
    }

    private static String amount(
            double coreHours,
            double memoryGibHours,
            long storedBytes,
            @Nullable Double price,
            @Nullable String currency) {
        List<String> parts = new ArrayList<>();
        if (coreHours != 0 || (memoryGibHours == 0 && storedBytes <= 0)) {
            parts.add(Words.figure(coreHours) + " core-hours");
        }
        if (memoryGibHours != 0) {
            parts.add(Words.figure(memoryGibHours) + " GiB-hours of memory");
        }
        if (storedBytes > 0) {
            parts.add(Words.bytes(storedBytes) + " of storage");
        }
        return String.join(", ", parts)
                + (price == null || price == 0 || currency == null ? "" : " (" + Words.price(price, currency) + ")");
    }

    private static String fixes(List<OwnerCosts.SubjectFix> fixes) {
        return "Fixes: " + (fixes.isEmpty() ? "none" : fixes.size())
                + lines(fixes.stream().limit(MOST_FIXES).map(DigestMessage::fix))
                + (fixes.size() > MOST_FIXES ? "\n- and " + (fixes.size() - MOST_FIXES) + " more" : "");
    }

    private static String fix(OwnerCosts.SubjectFix made) {
        String outcome = switch (made.fix().outcome()) {
            case WORKED -> "Worked";
            case DID_NOT_WORK -> "Did not work";
            case CANNOT_TELL_YET -> "Cannot tell yet";
        };
        FixResult.Saving saving = made.fix().saving();
        String saved = saving == null
                ? ""
                : ", and saves "
                        + amount(
                                saving.coreHours(),
                                saving.memoryGibHours(),
                                saving.storedBytes(),
                                saving.price(),
                                saving.currency())
                        + (made.subject().kind() == Subject.Kind.JOB ? " a run" : "");
        return outcome + " in " + made.subject().name() + saved + ": "
                + made.fix().title();
    }

    private static String lines(Stream<String> lines) {
        return lines.map(line -> "\n- " + Words.clip(line, LONGEST_LINE)).collect(Collectors.joining());
    }
}

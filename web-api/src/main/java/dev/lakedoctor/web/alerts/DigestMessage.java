package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.text.Words;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words a digest. */
final class DigestMessage {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int LONGEST_LINE = 270;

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
                list("Resolved", digest.resolved())));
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

    private static String lines(Stream<String> lines) {
        return lines.map(line -> "\n- " + Words.clip(line, LONGEST_LINE)).collect(Collectors.joining());
    }
}

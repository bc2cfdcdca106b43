package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.PatternMatchUtils;

/**
 * One receiver of alerts, and which of them it takes.
 *
 * @param url a secret, where it is Slack's: it is never stored, logged or shown
 * @param secret what messages are signed with
 * @param to the addresses of an email
 * @param owners whose jobs and tables it takes. With none, and without {@code unowned}, it takes all
 * @param unowned whether it takes the jobs and tables that have no owner
 * @param ids the findings that it takes, or all if there are none
 * @param fallback whether it takes only what no other destination does
 * @param digest whether it gets the weekly digests. Unless that is said, only email does
 */
record Destination(
        @DefaultValue("default") String name,
        @DefaultValue("") String url,
        @DefaultValue("webhook") Channel format,
        @DefaultValue("") String secret,
        @DefaultValue List<String> to,
        @DefaultValue("warning") Severity minSeverity,
        @DefaultValue List<String> owners,
        @DefaultValue("false") boolean unowned,
        @DefaultValue List<String> ids,
        @DefaultValue List<String> exceptIds,
        @DefaultValue("false") boolean fallback,
        @DefaultValue("true") boolean alerts,
        @Nullable Boolean digest) {
    Destination {
        if (format == Channel.EMAIL) {
            if (to.isEmpty() || !url.isEmpty()) {
                throw new BadInputException(
                        "The email destination '" + name + "' needs addresses in 'to', and no url.");
            }
            to.forEach(address -> SmtpSettings.address(address, "The email destination '" + name + "'"));
        } else if (!to.isEmpty()) {
            throw new BadInputException("The alert destination '" + name + "' has 'to', which needs format: email.");
        } else if (!url.matches("https?://[\\w.\\[\\]:-]+([/?][\\p{Graph}&&[^{}|\\\\^<>\"`]]*)?")) {
            throw new BadInputException(
                    "The alert destination '" + name + "' needs an http or https url, with no user in it.");
        }
        if (format == Channel.WEBHOOK && secret.isBlank()) {
            throw new BadInputException("The webhook '" + name + "' needs a secret to sign its messages with.");
        }
    }

    boolean takesOwner(@Nullable String owner) {
        return (owners.isEmpty() && !unowned) || (owner == null ? unowned : matches(owners, owner));
    }

    /** A chain is taken for any one of its findings, cause or consequence. */
    boolean takesChain(@Nullable String owner, Severity severity, List<String> findingIds) {
        return alerts
                && takesOwner(owner)
                && severity.reaches(minSeverity)
                && ((ids.isEmpty() && exceptIds.isEmpty())
                        || findingIds.stream()
                                .anyMatch(id -> (ids.isEmpty() || matches(ids, id)) && !matches(exceptIds, id)));
    }

    boolean takesDigests() {
        return digest == null ? format == Channel.EMAIL : digest;
    }

    private static boolean matches(List<String> patterns, String text) {
        return patterns.stream().anyMatch(pattern -> PatternMatchUtils.simpleMatch(pattern, text));
    }

    @Override
    public String toString() {
        return name;
    }

    enum Channel implements Labelled {
        WEBHOOK,
        SLACK,
        EMAIL
    }
}

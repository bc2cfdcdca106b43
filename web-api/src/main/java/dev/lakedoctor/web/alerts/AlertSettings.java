package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.web.findings.ChainChanged;
import dev.lakedoctor.web.findings.TrackedFinding;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where alerts go. Only the operator says so: no route adds a destination. A field that is not known is refused, since
 * a destination that lost a misspelt filter would get every team's alerts.
 *
 * @param dashboardUrl how the readers of an alert reach this service, for links
 * @param giveUpAfter how long a message is tried for
 */
@ConfigurationProperties(value = "lakedoctor.alerts", ignoreUnknownFields = false)
record AlertSettings(
        @DefaultValue List<Destination> destinations,
        @Nullable String dashboardUrl,
        @DefaultValue("3d") Duration giveUpAfter,
        @Nullable SmtpSettings smtp,
        @DefaultValue DigestSchedule digest) {
    AlertSettings {
        if (destinations.stream().map(Destination::name).distinct().count() < destinations.size()) {
            throw new BadInputException("Each of lakedoctor.alerts.destinations needs a name of its own.");
        }
        if (smtp == null && destinations.stream().anyMatch(each -> each.format() == Destination.Channel.EMAIL)) {
            throw new BadInputException(
                    "An email destination needs a mail server: set lakedoctor.alerts.smtp.host and from.");
        }
    }

    Optional<Destination> named(String name) {
        return destinations.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    /**
     * Who is told of a change. Whoever was told of a chain hears of it to its end, and nobody else hears of its end.
     *
     * @param told the names of the destinations that were sent an earlier alert of the chain
     */
    List<Destination> route(ChainChanged change, @Nullable String owner, Set<String> told) {
        List<String> ids =
                change.findings().stream().map(TrackedFinding::findingId).toList();
        List<Destination> chosen = choose(each ->
                (told.contains(each.name()) && !each.fallback()) || each.takesChain(owner, change.severity(), ids));
        return destinations.stream()
                .filter(each -> told.contains(each.name())
                        || (change.event() != ChainChanged.Change.RESOLVED && chosen.contains(each)))
                .toList();
    }

    List<Destination> routeDigest(@Nullable String owner) {
        return choose(each -> each.takesDigests() && each.takesOwner(owner));
    }

    private List<Destination> choose(Predicate<Destination> takes) {
        List<Destination> all = destinations.stream().filter(takes).toList();
        List<Destination> first = all.stream().filter(each -> !each.fallback()).toList();
        return first.isEmpty() ? all : first;
    }
}

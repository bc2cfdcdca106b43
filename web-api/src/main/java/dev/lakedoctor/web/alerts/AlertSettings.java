package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.evidence.BadInputException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where alerts go. Only the operator says so: no route adds a destination.
 *
 * @param dashboardUrl how the readers of an alert reach this service, for links
 * @param giveUpAfter how long a message is tried for
 */
@ConfigurationProperties("lakedoctor.alerts")
record AlertSettings(
        @DefaultValue List<Destination> destinations,
        @Nullable String dashboardUrl,
        @DefaultValue("3d") Duration giveUpAfter) {
    AlertSettings {
        if (destinations.stream().map(Destination::name).distinct().count() < destinations.size()) {
            throw new BadInputException("Each of lakedoctor.alerts.destinations needs a name of its own.");
        }
    }
}

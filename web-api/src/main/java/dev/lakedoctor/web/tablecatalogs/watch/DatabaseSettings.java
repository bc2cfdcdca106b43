package dev.lakedoctor.web.tablecatalogs.watch;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How often each watched database is listed. */
@ConfigurationProperties("lakedoctor.watched-databases")
record DatabaseSettings(@DefaultValue("10m") Duration listEvery) {
    private static final int MOST_DOUBLINGS = 3;

    DatabaseSettings {
        if (listEvery.toSeconds() < 1) {
            throw new IllegalArgumentException("list-every must be at least 1s");
        }
    }

    /** A catalog that is throttling or down is asked less often. */
    Duration pauseAfter(int failures) {
        return listEvery.multipliedBy(1L << Math.min(failures, MOST_DOUBLINGS));
    }
}

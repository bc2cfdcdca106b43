package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Times;
import dev.lakedoctor.core.text.Secrets;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The options of {@code lakedoctor analyze}, as a request gives them. */
record Choices(
        @Nullable String name,
        @Nullable Instant asOf,
        @Nullable String timezone,
        @Nullable String app,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Boolean verifyFiles) {
    static final int LONGEST_NAME = 300;
    static final Choices NONE = new Choices(null, null, null, null, null, null, null);

    Choices {
        name = name == null || name.isBlank() ? null : Words.clip(Secrets.mask(name.strip()), LONGEST_NAME);
        app = app == null || app.isBlank() ? null : Secrets.mask(app.strip());
        timezone = timezone == null || timezone.isBlank() ? null : timezone;
    }

    /** These, with those that were not given taken from others. */
    Choices or(Choices others) {
        return new Choices(
                name != null ? name : others.name,
                asOf != null ? asOf : others.asOf,
                timezone != null ? timezone : others.timezone,
                app != null ? app : others.app,
                since != null ? since : others.since,
                until != null ? until : others.until,
                verifyFiles != null ? verifyFiles : others.verifyFiles);
    }

    Options over(Options base) {
        return base.withAsOf(asOf)
                .withTimezone(timezone == null ? null : Times.zone(timezone))
                .withApplication(app)
                .withWindow(since, until)
                .withVerifyFiles(verifyFiles != null && verifyFiles);
    }
}

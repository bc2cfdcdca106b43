package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.read.TimeParser;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of {@code lakedoctor analyze}, as a request gives them. */
record AnalysisParameters(
        @Nullable String name,
        @Nullable Instant asOf,
        @Nullable Integer exitStatus,
        @Nullable String timezone,
        @Nullable String app,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Boolean verifyFiles,
        @Nullable Boolean verifyKeys,
        @Nullable List<String> keyColumns) {
    static final int LONGEST_NAME = 300;
    private static final int HIGHEST_EXIT_STATUS = 255;
    static final AnalysisParameters NONE =
            new AnalysisParameters(null, null, null, null, null, null, null, null, null, null);

    AnalysisParameters {
        name = name == null || name.isBlank() ? null : Words.clip(Secrets.mask(name.strip()), LONGEST_NAME);
        app = app == null || app.isBlank() ? null : Secrets.mask(app.strip());
        timezone = timezone == null || timezone.isBlank() ? null : timezone;
        keyColumns = keyColumns == null || keyColumns.isEmpty()
                ? null
                : keyColumns.stream()
                        .map(column -> Objects.requireNonNullElse(column, ""))
                        .toList();
    }

    /** These, with those that were not given taken from others. */
    AnalysisParameters or(AnalysisParameters others) {
        return new AnalysisParameters(
                name != null ? name : others.name,
                asOf != null ? asOf : others.asOf,
                exitStatus != null ? exitStatus : others.exitStatus,
                timezone != null ? timezone : others.timezone,
                app != null ? app : others.app,
                since != null ? since : others.since,
                until != null ? until : others.until,
                verifyFiles != null ? verifyFiles : others.verifyFiles,
                verifyKeys != null ? verifyKeys : others.verifyKeys,
                keyColumns != null ? keyColumns : others.keyColumns);
    }

    /** Those that also apply to evidence added later. An exit status is evidence itself, and is in the facts. */
    AnalysisParameters inherited() {
        return new AnalysisParameters(
                name, asOf, null, timezone, app, since, until, verifyFiles, verifyKeys, keyColumns);
    }

    /** Whether any of them changes how stored facts are judged. */
    boolean affectsJudging() {
        return asOf != null || exitStatus != null || timezone != null;
    }

    /** Whether any of them works only while the evidence is read. */
    boolean needsEvidence() {
        return app != null
                || since != null
                || until != null
                || Boolean.TRUE.equals(verifyFiles)
                || Boolean.TRUE.equals(verifyKeys)
                || keyColumns != null;
    }

    Options over(Options base) {
        if (exitStatus != null && (exitStatus < 0 || exitStatus > HIGHEST_EXIT_STATUS)) {
            throw new BadInputException("The exit status (field exitStatus) must be from 0 to 255, not " + exitStatus
                    + ". For a job that signal N ended, give 128 + N.");
        }
        return base.withAsOf(asOf)
                .withExitStatus(exitStatus)
                .withTimezone(timezone == null ? null : TimeParser.zone(timezone))
                .withApplication(app)
                .withWindow(since, until)
                .withVerifyFiles(verifyFiles != null && verifyFiles)
                .withVerifyKeys(verifyKeys != null && verifyKeys)
                .withKeyColumns(keyColumns == null ? List.of() : keyColumns);
    }
}

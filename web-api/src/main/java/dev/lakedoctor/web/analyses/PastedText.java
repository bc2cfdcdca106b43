package dev.lakedoctor.web.analyses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.web.work.TimeLimit;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads text while a request waits, within the limits of an analysis. It stores nothing. */
@Component
public final class PastedText {
    private final Analyzer analyzer;
    private final Options options;
    private final TimeLimit timeLimit;

    PastedText(Analyzer analyzer, Options options, TimeLimit timeLimit) {
        this.analyzer = analyzer;
        this.options = options;
        this.timeLimit = timeLimit;
    }

    public Facts read(String name, String text) {
        return read(name, text, options);
    }

    public Report diagnose(
            String text, @Nullable Integer exitStatus, @Nullable Instant asOf, @Nullable String timezone) {
        Options chosen = new AnalysisParameters(null, asOf, exitStatus, timezone, null, null, null, null, null, null)
                .over(options);
        return analyzer.judge(read("text", text, chosen), chosen);
    }

    private Facts read(String name, String text, Options chosen) {
        Evidence evidence = Evidence.stream(name, new ByteArrayInputStream(text.getBytes(UTF_8)));
        return timeLimit.reading(name, () -> analyzer.read(List.of(evidence), chosen));
    }
}

package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.Limits;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * What the service takes on. Past a limit, the refusal names it.
 *
 * @param uploadSize of one request
 * @param uploadFiles in one request
 * @param jsonSize of a JSON body, pasted text included
 * @param queueLength analyses that users have asked for and that are not finished
 * @param analysisTime after which an analysis or a scan is stopped and marked failed
 */
@ConfigurationProperties("lakedoctor.limits")
public record LimitSettings(
        @DefaultValue("2GB") DataSize uploadSize,
        @DefaultValue("20000") int uploadFiles,
        @DefaultValue("16MB") DataSize jsonSize,
        @DefaultValue("20GB") DataSize unpackedSize,
        @DefaultValue("500") int expansionRatio,
        @DefaultValue("250000") int archiveEntries,
        @DefaultValue("3") int archiveNesting,
        @DefaultValue("256MB") DataSize lineLength,
        @DefaultValue("5000") int jsonDepth,
        @DefaultValue("1000") int queueLength,
        @DefaultValue("15m") Duration analysisTime) {
    public Limits archives() {
        return new Limits(
                unpackedSize.toBytes(),
                expansionRatio,
                archiveEntries,
                archiveNesting,
                lineLength.toBytes(),
                jsonDepth);
    }
}

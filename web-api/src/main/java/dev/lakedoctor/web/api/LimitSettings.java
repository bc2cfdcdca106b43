package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.Limits;
import dev.lakedoctor.core.text.Words;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;
import org.springframework.web.ErrorResponseException;

/**
 * What the service takes on. Past a limit, the refusal names it. {@link Limits} describes those on evidence.
 *
 * @param uploadSize of one request
 * @param uploadFiles in one request
 * @param jsonSize of a JSON body, pasted text included
 * @param spareDisk that an upload must leave free, since the embedded database may share the disk
 * @param openRequests that upload, wait or read storage at one time. The web server has 200 threads
 * @param queueLength analyses that users have asked for and that are not finished
 * @param requestsPerMinute of each token, or of each remote address that has none
 * @param analysisTime after which an analysis or a scan is stopped and marked failed
 */
@ConfigurationProperties("lakedoctor.limits")
public record LimitSettings(
        @DefaultValue("2GB") DataSize uploadSize,
        @DefaultValue("20000") int uploadFiles,
        @DefaultValue("16MB") DataSize jsonSize,
        @DefaultValue("100MB") DataSize spareDisk,
        @DefaultValue("20GB") DataSize unpackedSize,
        @DefaultValue("500") int expansionRatio,
        @DefaultValue("250000") int archiveEntries,
        @DefaultValue("3") int archiveNesting,
        @DefaultValue("256MB") DataSize lineLength,
        @DefaultValue("5000") int jsonDepth,
        @DefaultValue("150") int openRequests,
        @DefaultValue("1000") int queueLength,
        @DefaultValue("1200") int requestsPerMinute,
        @DefaultValue("15m") Duration analysisTime) {
    /** Of a request's own JSON, where no route takes more than two levels. */
    static final int DEEPEST_BODY = 64;

    /** A body of nothing but empty objects would otherwise take about thirty times its size as a tree. */
    long jsonTokens() {
        return jsonSize.toBytes() / 4;
    }

    public Limits evidence() {
        return new Limits(
                unpackedSize.toBytes(),
                expansionRatio,
                archiveEntries,
                archiveNesting,
                lineLength.toBytes(),
                jsonDepth);
    }

    public ErrorResponseException uploadTooLarge() {
        return Problem.TOO_LARGE.because("An upload may hold at most " + Words.bytes(uploadSize.toBytes())
                + " (lakedoctor.limits.upload-size) in " + Words.count(uploadFiles, "file")
                + " (lakedoctor.limits.upload-files). Send a tar.gz archive, or give a storage path.");
    }

    public ErrorResponseException jsonTooLarge() {
        return Problem.TOO_LARGE.because("A JSON body may hold at most " + Words.bytes(jsonSize.toBytes())
                + " (lakedoctor.limits.json-size), in " + Words.number((double) jsonTokens())
                + " names, values and brackets, nested " + DEEPEST_BODY + " deep. Upload long text as a file.");
    }
}

package dev.lakedoctor.web.analyses;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where uploads wait, and what analyses are judged by.
 *
 * @param spoolDir the folder that replicas share; a relative one lies in the data folder
 * @param thresholds for every analysis and table, by name
 * @param historyServer the Spark History Server that runs may be fetched from
 */
@ConfigurationProperties("lakedoctor")
public record AnalysisSettings(
        @DefaultValue("spool") String spoolDir,
        @DefaultValue Map<String, Double> thresholds,
        @Nullable URI historyServer) {}

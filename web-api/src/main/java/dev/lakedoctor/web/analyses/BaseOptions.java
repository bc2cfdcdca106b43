package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.web.api.LimitSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The options that every use of the analyzer starts from, so that REST, MCP and scans cannot disagree. */
@Configuration(proxyBeanMethods = false)
class BaseOptions {
    @Bean
    Options options(
            Analyzer analyzer, AnalysisSettings settings, LimitSettings limits, CostSettings costs, Spool spool) {
        Options options = Options.defaults()
                .withThresholds(settings.thresholds())
                .withRates(costs.rates())
                .withLimits(limits.evidence())
                .withScratch(spool.incoming());
        analyzer.validate(options);
        return options;
    }
}

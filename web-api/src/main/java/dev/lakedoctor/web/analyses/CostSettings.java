package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.Rates;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the operator pays. A field that is not known is refused, since a misspelt rate would make every price too low.
 *
 * @param currency only a label
 */
@ConfigurationProperties(value = "lakedoctor.cost", ignoreUnknownFields = false)
record CostSettings(
        @Nullable Double coreHourPrice,
        @Nullable Double memoryGibHourPrice,
        @Nullable Double storageGibMonthPrice,
        @DefaultValue(Rates.USUAL_CURRENCY) String currency) {
    Rates rates() {
        return new Rates(coreHourPrice, memoryGibHourPrice, storageGibMonthPrice, currency);
    }
}

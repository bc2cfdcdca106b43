package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.Times;
import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import org.springframework.boot.jackson.autoconfigure.JsonFactoryBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterFactory;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.StreamReadConstraints;

/** Reads parameters as the command line does, and bounds JSON bodies. */
@Configuration(proxyBeanMethods = false)
class RequestReading implements WebMvcConfigurer {
    private static final int DEEPEST_JSON = 64;

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverterFactory(new ByLabel());
        // An offset's plus sign arrives as a space unless the client escaped it.
        registry.addConverter(
                String.class,
                Instant.class,
                text -> Times.instant(text.strip().replaceFirst(" (\\d\\d:\\d\\d)$", "+$1")));
    }

    @Bean
    JsonFactoryBuilderCustomizer boundedJson(LimitSettings limits) {
        return factory -> factory.streamReadConstraints(StreamReadConstraints.builder()
                .maxDocumentLength(limits.jsonSize().toBytes())
                .maxNestingDepth(DEEPEST_JSON)
                .build());
    }

    private static final class ByLabel implements ConverterFactory<String, Labelled> {
        @Override
        public <T extends Labelled> Converter<String, T> getConverter(Class<T> type) {
            return label -> Labels.parse(type, label);
        }
    }
}

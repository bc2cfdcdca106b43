package dev.lakedoctor.web.api;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.read.TimeParser;
import dev.lakedoctor.core.text.Labelled;
import java.time.Instant;
import org.springframework.boot.jackson.autoconfigure.JsonFactoryBuilderCustomizer;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterFactory;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;

/** Reads parameters as the command line does, and bounds JSON bodies. */
@Configuration(proxyBeanMethods = false)
class RequestParsing implements WebMvcConfigurer {

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverterFactory(new ByLabel());
        // An offset's plus sign arrives as a space unless the client escaped it.
        registry.addConverter(
                String.class, Instant.class, text -> instant(text.strip().replaceFirst(" (\\d\\d:\\d\\d)$", "+$1")));
    }

    @Bean
    JsonFactoryBuilderCustomizer boundedJson(LimitSettings limits) {
        return factory -> factory.streamReadConstraints(StreamReadConstraints.builder()
                .maxDocumentLength(limits.jsonSize().toBytes())
                .maxTokenCount(limits.jsonTokens())
                .maxNestingDepth(LimitSettings.DEEPEST_BODY)
                .build());
    }

    /** An exit status of 0.5 must not be cut to 0. */
    @Bean
    JsonMapperBuilderCustomizer wholeNumbers() {
        return mapper -> mapper.disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
    }

    @Bean
    JacksonModule timesInBodies() {
        return new SimpleModule().addDeserializer(Instant.class, new ValueDeserializer<Instant>() {
            @Override
            public Instant deserialize(JsonParser parser, DeserializationContext context) {
                return instant(parser.getString());
            }
        });
    }

    private static Instant instant(String text) {
        Instant instant = TimeParser.instant(text);
        if (!text.strip().matches("\\d{4}-.*")) {
            throw new BadInputException("'" + text + "' does not start with a year of four digits.");
        }
        return instant;
    }

    private static final class ByLabel implements ConverterFactory<String, Labelled> {
        @Override
        public <T extends Labelled> Converter<String, T> getConverter(Class<T> type) {
            return label -> Labels.parse(type, label);
        }
    }
}

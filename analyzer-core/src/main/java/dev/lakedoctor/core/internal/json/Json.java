package dev.lakedoctor.core.internal.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.json.JsonMapper;

/** Facts and reports as JSON. What an earlier release wrote opens here: a collection that it lacked reads as empty. */
public final class Json {
    private Json() {}

    /** On one line, for storing. */
    public static String write(Object value) {
        return Jackson.MAPPER.writeValueAsString(value);
    }

    /** Indented, with the same line ends on every system. */
    public static String writeIndented(Object value) {
        return indenting().writeValueAsString(value) + "\n";
    }

    /** The same, for a value too large to hold as text. */
    public static void writeIndented(Object value, PrintWriter out) {
        indenting().without(StreamWriteFeature.AUTO_CLOSE_TARGET).writeValue(out, value);
        out.print("\n");
    }

    private static ObjectWriter indenting() {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
        return Jackson.MAPPER.writer().with(printer);
    }

    public static <T> T read(String json, Class<T> type) {
        return Jackson.MAPPER.readValue(json, type);
    }

    /** Makes a mapper read an absent collection as empty, and an absent primitive as zero or false. */
    public static <B extends MapperBuilder<?, B>> B lenientOnAbsence(B builder) {
        for (Class<?> type : List.of(List.class, Map.class, Set.class)) {
            builder.withConfigOverride(
                    type, override -> override.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
        }
        return builder.disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);
    }

    /** Started only when it is needed. */
    private static final class Jackson {
        static final JsonMapper MAPPER = lenientOnAbsence(JsonMapper.builder()).build();
    }
}

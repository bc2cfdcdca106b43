package dev.lakedoctor.web.api;

import dev.lakedoctor.core.text.Labelled;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.jackson.TypeNameResolver;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Describes records by their components: each is required, unless it is marked nullable. Enums show their labels. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Swagger's model is untyped.
final class RecordSchemas extends ModelResolver {
    private final Map<String, Class<?>> records = new ConcurrentHashMap<>();

    RecordSchemas() {
        super(Json31.mapper(), new NestedNames());
        openapi31(true);
    }

    @Override
    public Schema resolve(AnnotatedType annotated, ModelConverterContext context, Iterator<ModelConverter> next) {
        Class<?> type = _mapper.constructType(annotated.getType()).getRawClass();
        if (type.isEnum() && Labelled.class.isAssignableFrom(type)) {
            Schema labels = new JsonSchema().types(new LinkedHashSet<>(List.of("string")));
            labels.setEnum(new ArrayList<>(Labels.of(type.asSubclass(Labelled.class))));
            return labels;
        }
        if (type.isRecord()) {
            String name = _typeName(_mapper.constructType(annotated.getType()));
            Class<?> other = records.put(name, type);
            if (other != null && other != type) {
                throw new IllegalStateException(other + " and " + type + " would share the schema " + name);
            }
        }
        return super.resolve(annotated, context, next);
    }

    /** Completes the schema of that name, if it is a record's. */
    void complete(String name, Schema schema) {
        Class<?> type = records.get(name);
        Map<String, Schema> properties = schema.getProperties();
        if (type == null || properties == null) {
            return;
        }
        schema.setRequired(null);
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                properties.computeIfPresent(component.getName(), (key, property) -> nullable(property));
            } else if (properties.containsKey(component.getName())) {
                schema.addRequiredItem(component.getName());
            }
        }
    }

    private static Schema nullable(Schema property) {
        if (property.get$ref() != null) {
            return new JsonSchema()
                    .addOneOfItem(new JsonSchema().$ref(property.get$ref()))
                    .addOneOfItem(new JsonSchema().types(Set.of("null")));
        }
        if (property.getTypes() != null) {
            property.addType("null");
        }
        if (property.getEnum() != null && !property.getEnum().contains(null)) {
            property.getEnum().add(null);
        }
        return property;
    }

    /** {@code RunSummary.Stage} is {@code RunSummaryStage}. */
    private static final class NestedNames extends TypeNameResolver {
        @Override
        protected String getNameOfClass(Class<?> type) {
            Class<?> outer = type.getEnclosingClass();
            return (outer == null ? "" : getNameOfClass(outer)) + type.getSimpleName();
        }
    }
}

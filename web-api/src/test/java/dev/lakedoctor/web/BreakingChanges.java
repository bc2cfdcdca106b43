package dev.lakedoctor.web;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What a later OpenAPI document would break for a client that was written against an earlier one. */
final class BreakingChanges {
    private final JsonNode earlier;
    private final JsonNode later;
    private final Set<String> compared = new HashSet<>();
    private final List<String> found = new ArrayList<>();

    private BreakingChanges(JsonNode earlier, JsonNode later) {
        this.earlier = earlier;
        this.later = later;
    }

    static List<String> between(JsonNode earlier, JsonNode later) {
        BreakingChanges changes = new BreakingChanges(earlier, later);
        changes.each(
                "",
                earlier.get("paths"),
                later.get("paths"),
                (path, old, now) -> changes.each(path, old, now, changes::operation));
        return changes.found;
    }

    private void operation(String route, JsonNode old, JsonNode now) {
        ObjectNode oldParameters = parameters(old);
        ObjectNode newParameters = parameters(now);
        schema(route, oldParameters, newParameters, Way.SENT);
        if (now.at("/requestBody/required").asBoolean(false)
                && !old.at("/requestBody/required").asBoolean(false)) {
            found.add(route + " needs a body");
        }
        body(route, old.path("requestBody"), now.path("requestBody"), Way.SENT);
        each(
                route,
                old.path("responses"),
                now.path("responses"),
                (status, was, is) -> body(status, resolve(earlier, was), resolve(later, is), Way.RECEIVED));
    }

    private void body(String place, JsonNode old, JsonNode now, Way way) {
        each(
                place,
                old.path("content"),
                now.path("content"),
                (type, was, is) -> schema(type, was.path("schema"), is.path("schema"), way));
    }

    /** A client may still send all that it could, and must be sent nothing that it could not be. New labels are allowed. */
    private void schema(String place, JsonNode oldGiven, JsonNode nowGiven, Way way) {
        Set<String> oldTypes = types(earlier, oldGiven);
        Set<String> newTypes = types(later, nowGiven);
        if (!(way == Way.SENT ? newTypes.containsAll(oldTypes) : oldTypes.containsAll(newTypes))) {
            found.add(place + " is " + newTypes + ", and was " + oldTypes);
        }
        JsonNode old = resolve(earlier, oldGiven);
        JsonNode now = resolve(later, nowGiven);
        if (!compared.add(way + " " + old + now)) {
            return;
        }
        if (now.has("enum")) {
            missing(old.path("enum"), now.path("enum")).forEach(label -> found.add(place + " has lost " + label));
        }
        if (way == Way.SENT) {
            missing(now.path("required"), old.path("required")).forEach(name -> found.add(place + " needs " + name));
        } else {
            missing(old.path("required"), now.path("required")).forEach(name -> found.add(place + " may lack " + name));
        }
        each(place, old.path("properties"), now.path("properties"), (field, was, is) -> schema(field, was, is, way));
        for (String part : List.of("items", "additionalProperties")) {
            if (old.path(part).isObject()) {
                schema(place, old.path(part), now.path(part), way);
            }
        }
    }

    /** Compares the members that both have, and notes those that are gone. */
    private void each(String place, JsonNode old, JsonNode now, Comparison comparison) {
        old.forEachEntry((name, was) -> {
            String member = (place + " " + name).strip();
            if (now.has(name)) {
                comparison.of(member, was, now.get(name));
            } else {
                found.add(member + " is gone");
            }
        });
    }

    /** An operation's parameters, as the schema of an object. */
    private static ObjectNode parameters(JsonNode operation) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        for (JsonNode parameter : operation.path("parameters")) {
            schema.withObjectProperty("properties").set(parameter.get("name").asString(), parameter.get("schema"));
            if (parameter.path("required").asBoolean(false)) {
                schema.withArrayProperty("required").add(parameter.get("name"));
            }
        }
        return schema;
    }

    /** Follows a reference, which stands first in a {@code oneOf} where it may be null. */
    private static JsonNode resolve(JsonNode document, JsonNode given) {
        JsonNode node = given.has("oneOf") ? given.at("/oneOf/0") : given;
        return node.has("$ref") ? document.at(node.get("$ref").asString().substring(1)) : node;
    }

    private static Set<String> types(JsonNode document, JsonNode schema) {
        Set<String> types = new TreeSet<>();
        for (JsonNode choice : schema.has("oneOf") ? schema.get("oneOf") : List.of(schema)) {
            JsonNode type = resolve(document, choice).path("type");
            (type.isArray() ? type.valueStream() : Stream.of(type)).forEach(name -> types.add(name.asString("any")));
        }
        return types;
    }

    private static List<JsonNode> missing(JsonNode values, JsonNode from) {
        return values.valueStream()
                .filter(value -> !value.isNull() && from.valueStream().noneMatch(value::equals))
                .toList();
    }

    private enum Way {
        SENT,
        RECEIVED
    }

    private interface Comparison {
        void of(String place, JsonNode old, JsonNode now);
    }
}

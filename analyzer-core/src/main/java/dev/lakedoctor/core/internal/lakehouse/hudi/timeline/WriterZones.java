package dev.lakedoctor.core.internal.lakehouse.hudi.timeline;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.hudi.InstantTimes;
import dev.lakedoctor.core.facts.table.hudi.WriterZone;
import dev.lakedoctor.core.internal.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Applies a writer's zone to Hudi tables that were read in another, whose files are gone. Times that came from instant
 * times are worked out again. It edits the facts in their stored form, whose field names never change.
 */
public final class WriterZones {
    /** From table version 8, a completed instant's file is named after its start and its completion. */
    private static final Pattern COMPLETION = Pattern.compile("\\d+_(\\d+)\\..*");

    private final ObjectNode table;
    private final WriterZone from;
    private final WriterZone to;

    /** A listing that prints no offset has its modification times tied to the instant times, so they move too. */
    private final Duration fileTimeShift;

    private WriterZones(ObjectNode table, HudiTable hudi, WriterZone to) {
        this.table = table;
        this.from = hudi.zone();
        this.to = to;
        boolean tied = hudi.coverage() == HudiTable.Coverage.LISTING && from.basis() != WriterZone.Basis.FILE_TIMES;
        fileTimeShift = hudi.timeline().instants().stream()
                .reduce((earlier, later) -> later)
                .filter(latest -> tied)
                .map(latest -> shiftAt(latest.time()))
                .orElse(Duration.ZERO);
    }

    public static Facts apply(Facts facts, ZoneId zone) {
        WriterZone given = new WriterZone(zone.getId(), WriterZone.Basis.GIVEN);
        if (facts.tables().stream()
                .allMatch(table ->
                        table.hudi() == null || given.equals(table.hudi().zone()))) {
            return facts;
        }
        JsonNode stored = tree(facts);
        for (int at = 0; at < facts.tables().size(); at++) {
            HudiTable hudi = facts.tables().get(at).hudi();
            if (hudi != null) {
                new WriterZones((ObjectNode) stored.get("tables").get(at), hudi, given).rewrite();
            }
        }
        return Json.read(stored.toString(), Facts.class);
    }

    private void rewrite() {
        Optional<Instant> newest = newestOnTimeline();
        table.withObjectProperty("hudi").set("zone", tree(to));
        rewriteTimeline(table.at("/hudi/timeline"));
        rewriteTimeline(table.at("/hudi/metadata/timeline"));
        rewriteCommits();
        // A leftover's time is the latest that its instant time can stand for.
        Duration doubt = from.basis() == WriterZone.Basis.ASSUMED ? from.basis().doubt() : Duration.ZERO;
        for (JsonNode leftover : table.at("/layout/leftovers")) {
            change(leftover, "newest", time -> sameWallClock(time.minus(doubt)));
        }
        // Activity later than the timeline's is the time at which a bundle was made, which no zone changes.
        change(
                table.get("capture"),
                "newestActivity",
                time -> newestOnTimeline()
                        .filter(moved -> newest.equals(Optional.of(time)) || moved.isAfter(time))
                        .orElse(time));
    }

    private void rewriteTimeline(JsonNode timeline) {
        UnaryOperator<Instant> fileTime = time -> time.plus(fileTimeShift);
        change(timeline, "lastArchived", fileTime);
        for (JsonNode instant : timeline.path("instants")) {
            Matcher completion = COMPLETION.matcher(instant.get("file").asString());
            change(
                    instant,
                    "started",
                    time -> time.plus(shiftAt(instant.get("time").asString())));
            change(
                    instant,
                    "finished",
                    completion.matches() ? time -> time.plus(shiftAt(completion.group(1))) : fileTime);
            change(instant.path("life"), "heartbeat", fileTime);
            change(instant.path("life"), "touched", fileTime);
        }
    }

    private void rewriteCommits() {
        Map<String, Instant> finished = new HashMap<>();
        for (JsonNode instant : table.at("/hudi/timeline/instants")) {
            timeOf(instant, "finished")
                    .ifPresent(time -> finished.putIfAbsent(instant.get("time").asString(), time));
        }
        for (JsonNode commit : table.at("/layout/otherHistory")) {
            change(commit, "time", time -> time.plus(shiftAt(commit.get("id").asString())));
        }
        for (JsonNode commit : table.at("/layout/commits")) {
            String id = commit.get("id").asString();
            change(commit, "time", time -> time.plus(shiftAt(id)));
            Instant started = timeOf(commit, "time").orElseThrow();
            Instant end = finished.get(id);
            ((ObjectNode) commit)
                    .put(
                            "durationMs",
                            end == null || end.isBefore(started)
                                    ? null
                                    : Long.valueOf(
                                            Duration.between(started, end).toMillis()));
        }
    }

    private Optional<Instant> newestOnTimeline() {
        List<Instant> times = new ArrayList<>();
        for (JsonNode instant : table.at("/hudi/timeline/instants")) {
            timeOf(instant, "started").ifPresent(times::add);
            timeOf(instant, "finished").ifPresent(times::add);
            timeOf(instant.path("life"), "heartbeat").ifPresent(times::add);
            timeOf(instant.path("life"), "touched").ifPresent(times::add);
        }
        return times.stream().max(Comparator.naturalOrder());
    }

    /** How much later an instant time reads in the new zone. Daylight saving makes that depend on its date. */
    private Duration shiftAt(String instantTime) {
        return InstantTimes.moment(instantTime, from)
                .flatMap(before -> InstantTimes.moment(instantTime, to).map(after -> Duration.between(before, after)))
                .orElse(Duration.ZERO);
    }

    private Instant sameWallClock(Instant time) {
        return time.atZone(ZoneId.of(from.id()))
                .withZoneSameLocal(ZoneId.of(to.id()))
                .toInstant();
    }

    private static void change(JsonNode owner, String field, UnaryOperator<Instant> change) {
        timeOf(owner, field)
                .ifPresent(time ->
                        ((ObjectNode) owner).put(field, change.apply(time).toString()));
    }

    private static Optional<Instant> timeOf(JsonNode owner, String field) {
        return owner.hasNonNull(field)
                ? Optional.of(Instant.parse(owner.get(field).asString()))
                : Optional.empty();
    }

    private static JsonNode tree(Object value) {
        return Json.read(Json.write(value), JsonNode.class);
    }
}

package dev.lakedoctor.core.internal.lakehouse.hudi.summary;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.hudi.WriterZone;
import dev.lakedoctor.core.internal.lakehouse.hudi.timeline.HudiTableView;
import dev.lakedoctor.core.internal.summary.TableDescriber;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.rule.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds a Hudi table's timeline, properties and service settings to the report. */
public final class HudiTableDescriber implements TableDescriber {
    @Override
    public Optional<Details> describe(Table table, Context context) {
        if (table.hudi() == null) {
            return Optional.empty();
        }
        HudiTableView view = HudiTableView.of(table, context);
        Set<String> opened = new HashSet<>();
        Map<String, Double> amplification = new HashMap<>();
        for (HudiInstant instant : view.hudi().timeline().commits()) {
            HudiInstant.Commit commit = instant.commit();
            if (commit != null) {
                opened.add(instant.time());
                long changed = commit.inserts() + commit.updates() + commit.deletes();
                if (changed > 0) {
                    amplification.put(
                            instant.time(),
                            Math.round(100.0 * (double) commit.recordsWritten() / (double) changed) / 100.0);
                }
            }
        }
        int pending = view.timeline().pending(any -> true).size();
        List<Measurement> measurements = List.of(
                Measurement.of(
                        "active commits",
                        view.archival().active(),
                        "commits",
                        view.archival().limit()),
                Measurement.of("pending instants", pending, "instants"));
        return Optional.of(new Details(
                notes(view.hudi()),
                view.hudi().properties(),
                view.settings().used(view.mergeOnRead(), view.hudi().metadata() != null),
                TimelineChart.of(view),
                measurements,
                opened::contains,
                amplification));
    }

    @Override
    public String dataFile() {
        return "file slice";
    }

    @Override
    public String changeFile() {
        return "log file";
    }

    private static List<String> notes(HudiTable hudi) {
        List<String> notes = new ArrayList<>();
        switch (hudi.coverage()) {
            case LISTING ->
                notes.add("The evidence is only a listing, with the names, sizes and times of its metadata files.");
            case METADATA -> notes.add("The evidence does not include its data files.");
            case WHOLE -> {}
        }
        if (!hudi.timeline().instants().isEmpty()) {
            notes.add(zone(hudi.zone()));
        }
        return List.copyOf(notes);
    }

    private static String zone(WriterZone zone) {
        String why = switch (zone.basis()) {
            case GIVEN -> "as given";
            case TABLE_PROPERTY -> "as the table's properties say";
            case FILE_TIMES -> "based on its files' modification times";
            case PROPERTIES_HEADER -> "based on the dates in the header of hoodie.properties";
            case ASSUMED -> "since the writer's time zone is not recorded and none was given (--timezone)";
        };
        return "Instant times are read as " + zone.id() + ", " + why + ".";
    }
}

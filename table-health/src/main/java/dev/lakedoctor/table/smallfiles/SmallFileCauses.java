package dev.lakedoctor.table.smallfiles;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.internal.remedy.PasteTarget;
import dev.lakedoctor.core.internal.remedy.Snippets;
import dev.lakedoctor.core.report.SmallFilesReport.Directory;
import dev.lakedoctor.core.report.SmallFilesReport.Maker;
import dev.lakedoctor.core.report.SmallFilesReport.Setting;
import dev.lakedoctor.core.report.SmallFilesReport.Why;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.layout.LoggedWrites;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says which commits or jobs made the small files that are live now, and what stops more. */
final class SmallFileCauses {
    private static final int MOST_MAKERS = 10;
    private static final int MOST_EXAMPLES = 3;

    private SmallFileCauses() {}

    static Why of(Table table, TargetSize target, SmallFileTotals totals, Map<String, Tally> byWriter, List<Run> runs) {
        Why why = ofOwnFiles(table, target, totals, byWriter, runs);
        return totals.tables().first().isEmpty()
                ? why
                : new Why(
                        "This is about the files outside the tables. " + why.explanation(),
                        why.makers(),
                        why.settings());
    }

    private static Why ofOwnFiles(
            Table table, TargetSize target, SmallFileTotals totals, Map<String, Tally> byWriter, List<Run> runs) {
        Directory total = totals.own();
        if (total.smallFiles() == 0) {
            return new Why("No live file is small.", List.of(), List.of());
        }
        List<Maker> makers = Stream.concat(
                        LoggedWrites.into(table, runs).stream(), makers(table, byWriter, runs).stream())
                .limit(MOST_MAKERS)
                .toList();
        long partitions = totals.partitionsWithSmallFiles();
        if (total.smallFiles() == partitions) {
            return new Why(
                    "No partition has more than one small file, so merging cannot help. Only coarser partitions would make them larger.",
                    makers,
                    List.of());
        }
        PasteTarget place = PasteTarget.of(table, runs);
        List<Setting> settings = Dialect.of(table).prevention(target).stream()
                .map(setting -> setting.withSnippets(Snippets.of(setting.remedy(), place)))
                .toList();
        if (byWriter.isEmpty()) {
            return new Why(
                    makers.isEmpty()
                            ? "Neither a history nor the files' names tell what wrote them. The event log of the writer would."
                            : "The event log shows these writes.",
                    makers,
                    settings);
        }
        long traced = byWriter.values().stream().mapToLong(Tally::files).sum();
        boolean fansOut = traced >= 2 * partitions * byWriter.size();
        String noun = TableFormats.keepsMetadata(table) ? "commit" : "job";
        String explanation = Words.count(byWriter.size(), noun) + " wrote "
                + (traced == total.smallFiles() ? "the " : Words.number((double) traced) + " of the ")
                + Words.count(total.smallFiles(), "small file") + ", in " + Words.count(partitions, "partition") + ". "
                + (fansOut
                        ? "One " + noun
                                + " puts many files in the same partition: its rows are spread over too many tasks, or its files are capped."
                        : byWriter.size() > 1
                                ? "Each " + noun + " adds about "
                                        + Words.count(Math.round((double) traced / byWriter.size()), "file")
                                        + ", and nothing merges them."
                                : "Most partitions have just one.");
        return new Why(explanation, makers, settings);
    }

    private static List<Maker> makers(Table table, Map<String, Tally> byWriter, List<Run> runs) {
        Map<String, Commit> commits = new HashMap<>();
        table.layout().commits().forEach(commit -> commits.put(commit.id(), commit));
        // A scheduled job has a new application id in each run, and a row for each would say nothing.
        boolean fewWriters =
                commits.values().stream().map(Commit::writer).distinct().count() <= MOST_EXAMPLES;
        Map<String, List<Map.Entry<String, Tally>>> groups = new TreeMap<>();
        for (Map.Entry<String, Tally> entry : byWriter.entrySet()) {
            Commit commit = commits.get(entry.getKey());
            String name = !TableFormats.keepsMetadata(table)
                    ? "Spark jobs, by the id in their files' names"
                    : commit == null ? "commits from before the recent history" : name(commit, fewWriters, runs);
            groups.computeIfAbsent(name, unused -> new ArrayList<>()).add(entry);
        }
        List<Maker> makers = new ArrayList<>();
        groups.forEach((name, entries) -> {
            Tally sum = entries.stream().map(Map.Entry::getValue).reduce(Tally.NONE, Tally::plus);
            List<String> examples = entries.stream()
                    .sorted(Comparator.comparingLong(entry -> -entry.getValue().files()))
                    .limit(MOST_EXAMPLES)
                    .map(Map.Entry::getKey)
                    .toList();
            makers.add(new Maker(name, entries.size(), sum.files(), sum.bytes(), examples));
        });
        makers.sort(Comparator.comparingLong(Maker::smallFiles).reversed());
        return makers;
    }

    private static String name(Commit commit, boolean fewWriters, List<Run> runs) {
        String writer = commit.writer();
        Optional<Run> logged = runs.stream()
                .filter(run -> writer != null && writer.equals(run.applicationId()))
                .findFirst();
        return commit.operation() + " commits"
                + logged.map(run -> " by " + run.application().name() + " (" + writer + ")")
                        .orElse(writer != null && fewWriters ? " by " + writer : "");
    }
}

package dev.lakedoctor.table.layout;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.facts.run.PlanNode;
import dev.lakedoctor.core.facts.run.Query;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.derive.JobDescriptions;
import dev.lakedoctor.core.report.SmallFilesReport.Maker;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the writes in event logs that put small files into a table. */
public final class LoggedWrites {
    private static final int MOST_EXAMPLES = 3;
    private static final int LONGEST_DESCRIPTION = 80;

    private LoggedWrites() {}

    /** One for each application and statement, most files first. Only Spark's file writers report their files. */
    public static List<Maker> into(Table table, List<Run> runs) {
        // By the folder's name, since a table that was copied for analysis is no longer where the job wrote it.
        String folder = Location.parse(Dialect.of(table).path()).name();
        Pattern target = Pattern.compile("^Execute \\w+ [^,]*/" + Pattern.quote(folder) + "(?:/[^,]*)?,");
        Map<String, Maker> makers = new TreeMap<>();
        for (Run run : runs) {
            for (Query query : run.queries()) {
                for (PlanNode node : query.plan()) {
                    long files = node.metric("number of written files").orElse(0);
                    long bytes = node.metric("written output").orElse(0);
                    if (files > 0
                            && bytes / files < table.layout().target().smallBelow()
                            && target.matcher(node.text()).find()) {
                        String name = "\""
                                + Words.clip(
                                        JobDescriptions.plain(query.description())
                                                .strip(),
                                        LONGEST_DESCRIPTION) + "\" of "
                                + Objects.requireNonNullElse(run.applicationId(), run.source());
                        makers.merge(
                                name,
                                new Maker(name, 1, files, bytes, List.of("query " + query.id())),
                                LoggedWrites::join);
                    }
                }
            }
        }
        return makers.values().stream()
                .sorted(Comparator.comparingLong(Maker::smallFiles).reversed())
                .toList();
    }

    private static Maker join(Maker first, Maker next) {
        return new Maker(
                first.name(),
                first.commits() + next.commits(),
                first.smallFiles() + next.smallFiles(),
                first.smallBytes() + next.smallBytes(),
                Stream.concat(first.examples().stream(), next.examples().stream())
                        .limit(MOST_EXAMPLES)
                        .toList());
    }
}

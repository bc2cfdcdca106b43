package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.facts.table.layout.TableChange;
import dev.lakedoctor.table.commits.TableDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a write named the file groups that it started. Hudi keeps no history of its properties, so only these names show
 * that the partitioning or the index changed. A part is null where the commit started no group, or its groups disagree.
 *
 * @param partitioning the columns in their partition paths; empty without partitions
 */
record NewFileGroups(
        @Nullable String partitioning, @Nullable String index) {
    static final NewFileGroups UNKNOWN = new NewFileGroups(null, null);

    private static final Pattern BUCKET_ID = Pattern.compile("0000\\d{4}-");
    private static final Pattern COLUMN = Pattern.compile("(?:^|/)([\\p{L}_][\\p{L}\\p{N}_.]*+)=[^=/]");

    /** Where rows with no partition value go, whatever the columns. */
    private static final Set<String> DEFAULT_PARTITIONS = Set.of("default", "__HIVE_DEFAULT_PARTITION__");

    static NewFileGroups of(CommitFile file) {
        Set<String> partitionings = new HashSet<>();
        Set<String> indexes = new HashSet<>();
        file.partitionToWriteStats().forEach((partition, stats) -> {
            boolean started = false;
            for (CommitFile.Stat stat : stats) {
                if (!stat.continuesGroup() && stat.path() != null) {
                    started = true;
                    int name = stat.path().lastIndexOf('/') + 1;
                    // A log file's name starts with a dot.
                    int id = stat.path().startsWith(".", name) ? name + 1 : name;
                    boolean bucket = BUCKET_ID
                            .matcher(stat.path())
                            .region(id, stat.path().length())
                            .lookingAt();
                    indexes.add(bucket ? "fixed buckets" : "no fixed buckets");
                }
            }
            if (started && !DEFAULT_PARTITIONS.contains(partition)) {
                partitionings.add(columns(partition));
            }
        });
        return new NewFileGroups(only(partitionings), only(indexes));
    }

    /** A value may hold slashes, so the number of levels tells nothing. */
    private static String columns(String partition) {
        String named =
                COLUMN.matcher(partition).results().map(level -> level.group(1)).collect(Collectors.joining(", "));
        return named.isEmpty() && !partition.isEmpty() ? "folders without column names" : named;
    }

    private static @Nullable String only(Set<String> values) {
        return values.size() == 1 ? values.iterator().next() : null;
    }

    /** What is known of this write, and of earlier ones for the rest. */
    NewFileGroups or(NewFileGroups earlier) {
        return new NewFileGroups(
                partitioning == null ? earlier.partitioning : partitioning, index == null ? earlier.index : index);
    }

    List<TableChange> changesTo(NewFileGroups next) {
        List<TableChange> changes = new ArrayList<>(0);
        TableDefinition.compare(TableChange.Kind.PARTITIONING, partitioning, next.partitioning, changes);
        TableDefinition.compare(TableChange.Kind.INDEX, index, next.index, changes);
        return changes;
    }
}

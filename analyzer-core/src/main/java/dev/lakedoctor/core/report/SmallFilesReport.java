package dev.lakedoctor.core.report;

import dev.lakedoctor.core.facts.table.layout.TargetSize;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's small files are, what made them, and a plan to merge them.
 *
 * @param format hudi, iceberg, delta or folder
 * @param smallBelow a file is small under this many bytes
 * @param total the whole table
 * @param directories those at {@code depth} that hold small files, most first. Files that lie less deep count under
 *     their own directory
 * @param moreDirectories how many were left out of the list
 * @param notes what to know of the reading, such as the metadata file that was taken
 */
public record SmallFilesReport(
        String path,
        String format,
        int depth,
        long smallBelow,
        TargetSize target,
        Directory total,
        List<Directory> directories,
        long moreDirectories,
        Why why,
        Plan plan,
        List<String> notes) {
    /** The report whose settings show that form first, wherever it can express them. */
    public SmallFilesReport preferring(Snippet.Form form) {
        List<Setting> settings = why.settings().stream()
                .map(setting -> setting.withSnippets(Snippet.preferring(form, setting.snippets())))
                .toList();
        Why reordered = new Why(why.explanation(), why.makers(), settings);
        return new SmallFilesReport(
                path, format, depth, smallBelow, target, total, directories, moreDirectories, reordered, plan, notes);
    }

    /** The report with one more note, before the others. */
    public SmallFilesReport withNote(String note) {
        List<String> all = Stream.concat(Stream.of(note), notes.stream()).toList();
        return new SmallFilesReport(
                path, format, depth, smallBelow, target, total, directories, moreDirectories, why, plan, all);
    }

    /**
     * A directory, with all that lies beneath it.
     *
     * @param path below the table, which is ""
     * @param filesSaved how many fewer files there would be after merging, which never crosses partitions
     */
    public record Directory(String path, long files, long bytes, long smallFiles, long smallBytes, long filesSaved) {}

    /**
     * What made the small files.
     *
     * @param makers most small files first
     * @param settings what stops it, in order
     */
    public record Why(String explanation, List<Maker> makers, List<Setting> settings) {}

    /**
     * One job, or the commits of one kind by one writer.
     *
     * @param examples the ids of the commits or jobs that made most
     */
    public record Maker(String name, long commits, long smallFiles, long smallBytes, List<String> examples) {}

    /** A change to the writer. */
    public record Setting(
            String text, List<Remedy.Change> changes, Map<String, String> config, List<Snippet> snippets) {
        public Setting {
            changes = changes.isEmpty() ? Remedy.safe(text).settings(config).changes() : List.copyOf(changes);
        }

        public Setting(String text, Map<String, String> config) {
            this(text, List.of(), config, List.of());
        }

        public Remedy remedy() {
            return Remedy.safe(text).settings(config);
        }

        public Setting withSnippets(List<Snippet> others) {
            return new Setting(text, changes, config, others);
        }
    }

    /**
     * Rewrites for a person to review and run.
     *
     * @param steps most files saved for each byte rewritten first
     * @param moreSteps how many were left out of the list and the script
     * @param language sql or pyspark
     * @param script absent where nothing is worth merging, or the plan is refused
     * @param refusal why no plan is given, however many small files there are
     */
    public record Plan(
            List<Step> steps,
            long moreSteps,
            String language,
            @Nullable String script,
            @Nullable String refusal) {}

    /** The rewrite of one partition or directory: {@code filesRead} become {@code filesWritten}. */
    public record Step(String path, long filesRead, long bytesRewritten, long filesWritten) {}
}

package dev.lakedoctor.table.folder;

import dev.lakedoctor.table.files.TablePaths;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the names in a plain folder tell. */
final class DataNames {
    private static final Pattern COLUMNAR = Pattern.compile("\\.(?:parquet|parq|orc|avro)$", Pattern.CASE_INSENSITIVE);
    private static final Pattern TASK_OUTPUT = Pattern.compile("part-(?:[mr]-)?\\d|\\d{6}_\\d");
    private static final Pattern DELIMITED = Pattern.compile("\\.[ct]sv(?:\\.\\w{2,7})?$", Pattern.CASE_INSENSITIVE);
    private static final Pattern OTHER_TEXT =
            Pattern.compile("\\.(?:json|jsonl|ndjson|txt)(?:\\.\\w{2,7})?$", Pattern.CASE_INSENSITIVE);
    private static final List<String> STAGING = List.of(
            "_temporary",
            ".spark-staging",
            ".hive-staging",
            "_tmp.",
            "__magic",
            "_staging",
            ".staging",
            "_impala_insert_staging");
    private static final int UUID_LENGTH = 36;

    private DataNames() {}

    static boolean isColumnar(String name) {
        return COLUMNAR.matcher(name).find();
    }

    /** As Spark's and Hive's tasks name their files. */
    static boolean isTaskOutput(String name) {
        return TASK_OUTPUT.matcher(name).lookingAt();
    }

    static boolean isDelimited(String name) {
        return DELIMITED.matcher(name).find();
    }

    static boolean isOtherText(String name) {
        return OTHER_TEXT.matcher(name).find();
    }

    static boolean isStaging(String folderName) {
        return TablePaths.isHidden(folderName) && STAGING.stream().anyMatch(folderName::startsWith);
    }

    static boolean isPartition(String folderName) {
        return folderName.indexOf('=') > 0;
    }

    static List<String> partitionColumns(String path) {
        return Stream.of(path.split("/", -1))
                .filter(DataNames::isPartition)
                .map(part -> part.substring(0, part.indexOf('=')))
                .toList();
    }

    /** Where the id of the job starts in {@code part-00000-UUID...}, or -1. It runs for every file, so it uses no pattern. */
    static int jobStart(String name) {
        int start = name.startsWith("part-") ? name.indexOf('-', "part-".length()) + 1 : 0;
        boolean uuid = start > 0
                && name.length() >= start + UUID_LENGTH
                && name.charAt(start + 8) == '-'
                && name.charAt(start + 23) == '-';
        return uuid ? start : -1;
    }

    static String job(String name, int start) {
        return name.substring(start, start + UUID_LENGTH);
    }

    /** The bucket in {@code part-00000-UUID_00003...}, or -1. */
    static int bucket(String name, int jobStart) {
        int at = jobStart + UUID_LENGTH;
        String digits = name.startsWith("_", at) && name.length() > at + 5 ? name.substring(at + 1, at + 6) : "";
        return !digits.isEmpty() && digits.chars().allMatch(next -> next >= '0' && next <= '9')
                ? Integer.parseInt(digits)
                : -1;
    }
}

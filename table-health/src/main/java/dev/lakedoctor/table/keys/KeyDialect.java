package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.table.layout.Sql;
import java.util.List;
import java.util.stream.Collectors;

/** What is said of duplicate keys, in one format's own words. The defaults suit a format that enforces no key. */
public interface KeyDialect {
    /** Adds to a remedy the read-only query that lists the duplicate keys. */
    Remedy listingDuplicates(Remedy remedy, KeyCheck.Counts counts);

    default Advice advice(KeyCheck.Cause cause, KeyCheck.Counts counts) {
        return switch (cause) {
            case INSERT ->
                new Advice(
                        "written again by an append, which does not look for the keys that the table has",
                        "Where a key can come again, or a batch can be run again, write with MERGE and not with an append.");
            case ONE_COMMIT ->
                new Advice(
                        "in files that one commit added to one partition. Its input repeated them, or it rewrote older copies",
                        "Have each batch hold a key once. A MERGE inserts every row of a key that the table lacks.");
            case MOVED_PARTITION ->
                new Advice(
                        "in different partitions. A row's partition value probably changed, and the write that brought"
                                + " the new row did not replace the old one",
                        "If a key must be unique in the whole table and a row can change its partition, leave the partition column out of the MERGE's condition."
                                + " Where partitions are meant to share keys, that would overwrite other partitions' rows.");
            case SEVERAL_PARTITIONS ->
                new Advice(
                        "in different partitions, in files that one commit added",
                        "If a key is unique only within its partition, check again with the partition columns among the key columns.");
            case KEY_ENCODING, CONCURRENT_WRITES, UNKNOWN ->
                new Advice(
                        "in one partition, and the commits that are still recorded do not tell why",
                        "Compare the copies of a few keys to see which job wrote each.");
        };
    }

    /**
     * What is said of one cause.
     *
     * @param description follows "12 keys are ", and says how sure the cause is
     */
    record Advice(String description, String prevention) {}

    /** The statement that lists the duplicate keys. {@code more} is empty, or aggregates that each follow a comma. */
    static String groupBy(String table, KeyCheck.Counts counts, String more) {
        List<String> columns = counts.columns().stream()
                .map(path -> path.stream().map(Sql::name).collect(Collectors.joining(".")))
                .toList();
        String key = String.join(", ", columns);
        String statement = "SELECT " + key + ", count(*) AS copies" + more + "\nFROM " + table + "\nWHERE "
                + String.join(" IS NOT NULL AND ", columns) + " IS NOT NULL\nGROUP BY " + key + " HAVING count(*) > 1";
        return statement.contains("${") ? "SET spark.sql.variable.substitute = false;\n" + statement : statement;
    }
}

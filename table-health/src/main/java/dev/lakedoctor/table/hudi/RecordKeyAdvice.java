package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.table.keys.KeyDialect.Advice;

/** Why Hudi stored a record key twice. Each prevention changes which rows later writes keep, so none is there to paste. */
final class RecordKeyAdvice {
    private RecordKeyAdvice() {}

    static Advice of(KeyCheck.Cause cause) {
        return switch (cause) {
            case KEY_ENCODING ->
                new Advice(
                        "stored both as column:value and as the bare value. Hudi's releases encode a complex key of one column differently, and an upsert in one form does not find a row in the other",
                        "Have every writer use one encoding. Hudi 0.14.1, 0.15.0 and 1.0.0 to 1.0.2 write the bare value, and from 1.1 hoodie.write.complex.keygen.new.encoding chooses.");
            case CONCURRENT_WRITES ->
                new Advice(
                        "from two commits that ran at the same time, so most likely each writer took the key for new",
                        "Run writers that can bring the same new key one after the other. If they share no lock, they can also overwrite each other's rows, so give them one. A lock alone does not stop two writers from putting one new key into different file groups.");
            case INSERT ->
                new Advice(
                        "written again by an insert or a bulk insert, which does not look for the keys that the table has",
                        "Where a key can come again, or a batch can be run again, set hoodie.datasource.write.operation to upsert. A new row then replaces the stored one with its key.");
            case ONE_COMMIT ->
                new Advice(
                        "repeated within one partition by one commit. Either its batch repeated them, or it updated copies that were already there",
                        "Have each batch hold a key once. An insert or a bulk insert stores every row of its batch, and so does an upsert with hoodie.combine.before.upsert turned off.");
            case UNKNOWN ->
                new Advice(
                        "repeated within one partition, and the commits that are still recorded do not tell why. An index that missed them, or an earlier insert, is possible",
                        "Check that every writer uses the same index and the same key generator.");
            case MOVED_PARTITION ->
                new Advice(
                        "in different partitions from different commits. Their partition value probably changed, and an index that is not global looks for a key only in the new row's partition",
                        "If a key must be unique in the whole table and a row can change its partition, partition by a column that never changes, or use a global index such as GLOBAL_SIMPLE."
                                + " With a global index, an upsert replaces the row with its key in any partition, which loses rows where partitions are meant to share keys.");
            case SEVERAL_PARTITIONS ->
                new Advice(
                        "in different partitions from one commit, which an index that is not global allows",
                        "If a key must be unique in the whole table, use a global index such as GLOBAL_SIMPLE. Rows of different partitions that share a key then become one.");
        };
    }
}

package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.table.keys.ColumnNames;
import dev.lakedoctor.table.keys.KeyHasher;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which columns are a Hudi table's key.
 *
 * @param columns what a query groups by
 * @param inMetaField whether the key is read from {@code _hoodie_record_key}, and not from the columns
 * @param prefix what some releases put before the value of a complex key that has one field
 */
record RecordKeys(
        List<List<String>> columns,
        boolean isRecordKey,
        boolean inMetaField,
        boolean showInPartitions,
        @Nullable ByteBuffer prefix) {
    static final String KEY = "_hoodie_record_key";
    static final String COMMIT = "_hoodie_commit_time";

    static RecordKeys of(TableProperties properties, List<String> named) throws UnverifiableException {
        List<String> fields = properties.names("hoodie.table.recordkey.fields");
        boolean metaFields = !"false".equalsIgnoreCase(properties.values().get("hoodie.populate.meta.fields"));
        // Tables have recorded their key's fields since version 2, and have been able to do without them since 6.
        boolean generated = fields.isEmpty() && properties.version() != null && properties.version() >= 6;
        if (named.isEmpty() && (generated || (fields.isEmpty() && !metaFields))) {
            throw ColumnNames.noneNamed("this table has no record key of its own");
        }
        boolean isRecordKey = named.isEmpty() || folded(named).equals(folded(fields));
        List<String> chosen = isRecordKey ? fields : named;
        Set<String> partitionFields = folded(properties.names(HudiKeys.TABLE_PARTITION_FIELDS).stream()
                .map(field -> field.replaceFirst(":.*", ""))
                .toList());
        boolean shown = folded(chosen).stream()
                .anyMatch(column -> partitionFields.contains(column) || column.equals("_hoodie_partition_path"));
        List<List<String>> paths =
                chosen.stream().map(column -> List.of(column.split("\\.", -1))).toList();
        if (!isRecordKey || !metaFields) {
            return new RecordKeys(paths, isRecordKey, false, shown, null);
        }
        boolean complex = properties.values().entrySet().stream()
                .anyMatch(property -> property.getKey().startsWith("hoodie.table.keygenerator.")
                        && property.getValue().toLowerCase(Locale.ROOT).contains("complex"));
        return complex && fields.size() == 1
                ? new RecordKeys(paths, true, true, shown, StandardCharsets.UTF_8.encode(fields.get(0) + ":"))
                : new RecordKeys(List.of(List.of(KEY)), true, true, shown, null);
    }

    /** Hashes a record key without its prefix, and returns whether it had one. */
    boolean hash(ByteBuffer key, KeyHasher hasher) {
        int length = prefix == null ? 0 : prefix.remaining();
        boolean prefixed = length > 0
                && key.remaining() >= length
                && key.slice(key.position(), length).equals(prefix);
        hasher.begin();
        hasher.addBytes(prefixed ? key.slice(key.position() + length, key.remaining() - length) : key);
        hasher.finish();
        return prefixed;
    }

    private static Set<String> folded(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }
}

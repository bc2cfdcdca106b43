package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.table.keys.UnverifiableException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How Hudi's readers choose between two versions of a record.
 *
 * @param orderingField its path; empty where the newer version always wins
 * @param ordersBase whether the ordering value also decides against the base file, and not only among logs
 * @param olderReaders whether releases before 1.0 can read the table, which apply late deletes differently
 * @param severalFields whether the ordering value has more fields than this one
 */
record MergeRules(List<String> orderingField, boolean ordersBase, boolean olderReaders, boolean severalFields) {
    static final MergeRules NEWEST_WINS = new MergeRules(List.of(), false, false, false);

    private static final String LATEST = "OverwriteWithLatestAvroPayload";
    private static final Set<String> BY_EVENT_TIME = Set.of("DefaultHoodieRecordPayload", "EventTimeAvroPayload");

    /** A record in a file. {@code ordering} is its ordering value, as the file holds it. */
    record Version(int stamp, @Nullable Object ordering, boolean deleted) {
        /** Hudi gives a delete that has no ordering value the integer 0. */
        boolean deletesAnyVersion() {
            return deleted && (ordering == null || ordering.equals(0));
        }
    }

    static MergeRules of(TableProperties properties) throws UnverifiableException {
        Map<String, String> values = properties.values();
        boolean olderReaders = Objects.requireNonNull(properties.version()) < 8;
        String mode = values.getOrDefault("hoodie.record.merge.mode", "");
        String payload = values.getOrDefault(HudiKeys.COMPACTION_PAYLOAD_CLASS, LATEST)
                .replace("org.apache.hudi.common.model.", "");
        boolean byPayload = olderReaders || mode.isEmpty();
        boolean known = byPayload ? payload.equals(LATEST) || BY_EVENT_TIME.contains(payload) : !mode.equals("CUSTOM");
        if (!known || values.keySet().stream().anyMatch(key -> key.endsWith(".delete.field"))) {
            throw new UnverifiableException(
                    "a compaction first, since the table's own payload, merger or delete marker decides what its logs delete");
        }
        List<String> fields = properties.names(HudiKeys.TABLE_ORDERING_FIELDS);
        fields = fields.isEmpty() ? properties.names(HudiKeys.TABLE_PRECOMBINE_FIELD) : fields;
        boolean ordersBase = byPayload ? BY_EVENT_TIME.contains(payload) : mode.equals("EVENT_TIME_ORDERING");
        boolean ordered = !fields.isEmpty() && (ordersBase || olderReaders);
        return new MergeRules(
                ordered ? List.of(fields.get(0).split("\\.", -1)) : List.of(),
                ordered && ordersBase,
                olderReaders,
                fields.size() > 1);
    }

    /** The version that stays when a newer one meets an older one. */
    Version merge(Version older, Version newer) throws UnverifiableException {
        if (orderingField.isEmpty() || older.deletesAnyVersion() || newer.deletesAnyVersion()) {
            return newer;
        }
        Integer order = compare(older.ordering(), newer.ordering());
        boolean decidesLife = older.deleted() != newer.deleted();
        if (decidesLife && order == null) {
            throw new UnverifiableException(
                    "a compaction first, since the logs hold deletes whose ordering values are not plain numbers or text");
        }
        boolean late = order != null && order > 0;
        if (decidesLife && late && olderReaders) {
            throw new UnverifiableException(
                    "a compaction first, since the logs hold deletes out of order, which Hudi 0.x and 1.x apply differently");
        }
        return late ? older : newer;
    }

    /** Null where the two cannot be compared for certain. */
    private @Nullable Integer compare(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Long first && other instanceof Long second) {
            return unlessTied(first.compareTo(second));
        }
        if (one instanceof Integer first && other instanceof Integer second) {
            return unlessTied(first.compareTo(second));
        }
        if (one instanceof Double first && other instanceof Double second) {
            return unlessTied(first.compareTo(second));
        }
        if (one instanceof Float first && other instanceof Float second) {
            return unlessTied(first.compareTo(second));
        }
        return one instanceof CharSequence first && other instanceof CharSequence second
                ? unlessTied(first.toString().compareTo(second.toString()))
                : null;
    }

    private @Nullable Integer unlessTied(int order) {
        return order == 0 && severalFields ? null : order;
    }
}

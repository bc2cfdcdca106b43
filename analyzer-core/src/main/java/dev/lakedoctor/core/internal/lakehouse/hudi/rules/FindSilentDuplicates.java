package dev.lakedoctor.core.internal.lakehouse.hudi.rules;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.HudiInstant;
import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.HudiKeys;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.WriterSetting;
import dev.lakedoctor.core.internal.lakehouse.hudi.settings.WriterSettings;
import dev.lakedoctor.core.internal.read.settings.SettingNames;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Reference;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The operation or index in use lets one key be stored twice. Only a query of the data can show that it happened. */
final class FindSilentDuplicates extends SettingsRule {

    FindSilentDuplicates() {
        super("write/silent-duplicates");
    }

    @Override
    public Outcome check(Facts facts, Context context) {
        return hudi(facts).filter(table -> !table.operations().isEmpty()).isPresent()
                ? Outcome.of(find(WriterSettings.of(context), facts))
                : super.check(facts, context);
    }

    @Override
    List<Draft> find(WriterSettings writer, Facts facts) {
        String subject = table(facts)
                .map(Table::name)
                .or(() -> writer.get(HudiKeys.TABLE_NAME))
                .orElse("writer");
        return insertsKeyedRecords(subject, writer)
                .or(() -> skipsDeduplication(subject, writer))
                .or(() -> expectsKeysToMove(subject, writer))
                .or(() -> table(facts).flatMap(this::insertsAmongUpserts))
                .map(draft -> draft.severity(Severity.INFO).confidence(Confidence.POSSIBLE))
                .stream()
                .toList();
    }

    private Optional<Draft> insertsKeyedRecords(String subject, WriterSettings writer) {
        boolean guarded = writer.is(HudiKeys.INSERT_DROP_DUPLICATES, "true")
                || writer.is(HudiKeys.INSERT_DUPLICATE_POLICY, "drop", "fail")
                || writer.is(SettingNames.SAVE_MODE, "overwrite");
        if (guarded
                || !writer.is(HudiKeys.OPERATION, "insert", "bulk_insert")
                || writer.find(HudiKeys.RECORD_KEY_FIELD).isEmpty()) {
            return Optional.empty();
        }
        WriterSetting operation = writer.find(HudiKeys.OPERATION).orElseThrow();
        return Optional.of(withUpsertAdvice(draft(
                subject,
                operation.value() + " can store a key twice",
                "It does not look for a record's key in the table. A record that arrives again, or a batch that is run"
                        + " again, is stored a second time with no error.",
                operation)));
    }

    private Optional<Draft> skipsDeduplication(String subject, WriterSettings writer) {
        String key = "hoodie.combine.before.upsert";
        return writer.givenAs(key, "false")
                .map(setting -> draft(
                                subject,
                                "A new key that comes twice in one batch is stored twice",
                                "With " + setting + " an upsert trusts its input to hold each key once.",
                                setting)
                        .remedy(Remedy.safe("If the input never repeats a key, do nothing."))
                        .remedy(Remedy.disruptive(
                                        "Otherwise let Hudi combine each batch. Of the rows that share a key, it keeps one.")
                                .setting(key, true)));
    }

    private Optional<Draft> expectsKeysToMove(String subject, WriterSettings writer) {
        if (writer.find(HudiKeys.INDEX_TYPE).isPresent()
                && !writer.is(HudiKeys.INDEX_TYPE, "SIMPLE", "BLOOM", "BUCKET")) {
            return Optional.empty();
        }
        return Stream.of("hoodie.bloom.index.update.partition.path", "hoodie.simple.index.update.partition.path")
                .flatMap(key -> writer.givenAs(key, "true").stream())
                .findFirst()
                .map(setting -> draft(
                                subject,
                                "A key that moves to another partition is stored in both",
                                setting.key() + " applies only to a global index. The "
                                        + writer.get(HudiKeys.INDEX_TYPE).orElse("default")
                                        + " index looks for a key in the record's own partition alone.",
                                setting)
                        .remedy(Remedy.safe("If a record's partition value never changes, do nothing."))
                        .remedy(Remedy.disruptive(
                                        "Otherwise use a global index. Each write then reads the keys of the whole table, and rows"
                                                + " of different partitions that share a key become one.")
                                .setting(HudiKeys.INDEX_TYPE, "GLOBAL_SIMPLE")));
    }

    /** Inserts that load a table first are usual. One that follows an upsert meets keys that are being updated. */
    private Optional<Draft> insertsAmongUpserts(Table table) {
        KeyCheck.Counts counted = table.keys() == null ? null : table.keys().counts();
        if (counted != null && counted.recordKey()) {
            // The keys were read, so there is nothing left to suspect.
            return Optional.empty();
        }
        HudiTable hudi = Objects.requireNonNull(table.hudi());
        boolean updated = false;
        for (HudiInstant write : hudi.timeline().completed(Action::isWrite)) {
            HudiInstant.Commit commit = write.commit();
            String operation = commit == null ? null : commit.operation();
            if (updated && ("insert".equals(operation) || "bulk_insert".equals(operation))) {
                return Optional.of(withUpsertAdvice(draft(
                                table.name(),
                                table.name() + " gets both upserts and " + operation + "s, so it may hold a key twice",
                                "The " + operation + " at " + write.time()
                                        + " followed upserts that updated records. It"
                                        + " did not look for its keys, so any that the table held are now stored twice.")
                        .cite(
                                table.source(),
                                write.time(),
                                write.file(),
                                Reference.toInstant(write.time(), write.action().label()))));
            }
            updated |= commit != null && "upsert".equals(operation) && commit.updates() > 0;
        }
        return Optional.empty();
    }

    private static Draft withUpsertAdvice(Draft draft) {
        return draft.remedy(Remedy.safe("If every inserted key is new, do nothing. To be sure, group the table by"
                        + " _hoodie_partition_path and _hoodie_record_key, and look for a count above 1."))
                .remedy(Remedy.disruptive(
                                "If keys can come again, upsert. A new row then replaces the stored one with its key."
                                        + " That does not remove the duplicates already stored.")
                        .setting(HudiKeys.OPERATION, "upsert"));
    }
}

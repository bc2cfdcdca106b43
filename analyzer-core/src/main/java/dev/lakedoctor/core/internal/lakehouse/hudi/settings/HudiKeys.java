package dev.lakedoctor.core.internal.lakehouse.hudi.settings;

/** The names of the Hudi settings that several classes use. */
public final class HudiKeys {
    /** Committed rows vanish from queries under it, so no remedy turns it on at any risk. */
    public static final String ARCHIVE_BEYOND_SAVEPOINT = "hoodie.archive.beyond.savepoint";

    public static final String ARCHIVE_AUTOMATIC = "hoodie.archive.automatic";
    public static final String ARCHIVE_FOLDER = "hoodie.archivelog.folder";
    public static final String BULK_INSERT_PARALLELISM = "hoodie.bulkinsert.shuffle.parallelism";
    public static final String BULK_INSERT_SORT_MODE = "hoodie.bulkinsert.sort.mode";
    public static final String CLEAN_AUTOMATIC = "hoodie.clean.automatic";
    public static final String CLEAN_MAX_COMMITS = "hoodie.clean.max.commits";
    public static final String CLEANER_POLICY = "hoodie.cleaner.policy";
    public static final String FAILED_WRITES_POLICY = "hoodie.cleaner.policy.failed.writes";
    public static final String CLUSTERING_ASYNC_ENABLED = "hoodie.clustering.async.enabled";
    public static final String CLUSTERING_INLINE = "hoodie.clustering.inline";
    public static final String CLUSTERING_INLINE_MAX_COMMITS = "hoodie.clustering.inline.max.commits";
    public static final String CLUSTERING_SCHEDULE_INLINE = "hoodie.clustering.schedule.inline";
    public static final String COMPACT_INLINE = "hoodie.compact.inline";
    public static final String COMPACT_DELTA_COMMITS = "hoodie.compact.inline.max.delta.commits";
    public static final String COMPACT_INLINE_TRIGGER_STRATEGY = "hoodie.compact.inline.trigger.strategy";
    public static final String COMPACT_SCHEDULE_INLINE = "hoodie.compact.schedule.inline";
    public static final String COMPACTION_PAYLOAD_CLASS = "hoodie.compaction.payload.class";
    public static final String DATABASE_NAME = "hoodie.database.name";
    public static final String COMPACT_ASYNC = "hoodie.datasource.compaction.async.enable";
    public static final String INSERT_DUPLICATE_POLICY = "hoodie.datasource.insert.dup.policy";
    public static final String INSERT_DROP_DUPLICATES = "hoodie.datasource.write.insert.drop.duplicates";
    public static final String OPERATION = "hoodie.datasource.write.operation";
    public static final String KEY_GENERATOR = "hoodie.datasource.write.keygenerator.class";
    public static final String PARTITION_PATH_FIELD = "hoodie.datasource.write.partitionpath.field";
    public static final String PRECOMBINE_FIELD = "hoodie.datasource.write.precombine.field";
    public static final String RECORD_KEY_FIELD = "hoodie.datasource.write.recordkey.field";
    public static final String WRITE_TABLE_TYPE = "hoodie.datasource.write.table.type";
    public static final String INDEX_TYPE = "hoodie.index.type";
    public static final String KEEP_MAX_COMMITS = "hoodie.keep.max.commits";
    public static final String KEEP_MIN_COMMITS = "hoodie.keep.min.commits";
    public static final String METADATA_ENABLED = "hoodie.metadata.enable";
    public static final String GLOBAL_RECORD_INDEX = "hoodie.metadata.record.index.enable";
    public static final String PARTITIONED_RECORD_INDEX = "hoodie.metadata.record.level.index.enable";
    public static final String META_SYNC_ENABLED = "hoodie.datasource.meta.sync.enable";
    public static final String CONDITIONAL_SYNC = "hoodie.datasource.meta_sync.condition.sync";
    public static final String SYNC_IGNORE_EXCEPTIONS = "hoodie.datasource.hive_sync.ignore_exceptions";
    public static final String SYNC_TABLE = "hoodie.datasource.hive_sync.table";
    public static final String SYNC_TIMESTAMPS = "hoodie.datasource.hive_sync.support_timestamp";
    public static final String MAX_FILE_SIZE = "hoodie.parquet.max.file.size";
    public static final String SMALL_FILE_LIMIT = "hoodie.parquet.small.file.limit";
    public static final String TABLE_CHECKSUM = "hoodie.table.checksum";
    public static final String METADATA_PARTITIONS = "hoodie.table.metadata.partitions";
    public static final String INFLIGHT_METADATA_PARTITIONS = "hoodie.table.metadata.partitions.inflight";
    public static final String TABLE_NAME = "hoodie.table.name";
    public static final String TABLE_ORDERING_FIELDS = "hoodie.table.ordering.fields";
    public static final String TABLE_PARTITION_FIELDS = "hoodie.table.partition.fields";
    public static final String TABLE_PRECOMBINE_FIELD = "hoodie.table.precombine.field";
    public static final String TABLE_SERVICES_ENABLED = "hoodie.table.services.enabled";
    public static final String TABLE_TIMELINE_TIMEZONE = "hoodie.table.timeline.timezone";
    public static final String TABLE_TYPE = "hoodie.table.type";
    public static final String TABLE_VERSION = "hoodie.table.version";
    public static final String CONCURRENCY_MODE = "hoodie.write.concurrency.mode";
    public static final String LOCK_PROVIDER = "hoodie.write.lock.provider";
    public static final String ZOOKEEPER_URL = "hoodie.write.lock.zookeeper.url";

    private HudiKeys() {}
}

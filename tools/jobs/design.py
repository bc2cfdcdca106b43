"""design.py FOLDER FORMAT: the workloads of tools/design-trial.

Each step runs a few writes, compares the table's rows with those that were sent, counts the files that appeared on
storage, and keeps the table's metadata. FORMAT.tar.gz gets a folder for each step, and FORMAT.json its figures.
"""
import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path
from typing import Any, Callable, Iterable, Optional

from pyspark.sql import DataFrame, SparkSession

ROOT = Path(sys.argv[1]).resolve()
FORMAT = sys.argv[2]
ROWS = 60_000
NOTE = "sha2(concat(id, ':', version), 512)"
EXTENSIONS = {
    "hudi": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
    "iceberg": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
    "delta": "io.delta.sql.DeltaSparkSessionExtension",
}
builder = (
    SparkSession.builder.appName("design-trial")
    .config("spark.sql.extensions", EXTENSIONS[FORMAT])
    .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
    .config("spark.sql.catalog.ice.type", "hadoop")
    .config("spark.sql.catalog.ice.warehouse", str(ROOT))
    .config("spark.sql.warehouse.dir", str(ROOT / "warehouse"))
)
if FORMAT == "delta":
    builder = builder.config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
spark = builder.getOrCreate()
archive = tarfile.open(ROOT / f"{FORMAT}.tar.gz", "w:gz")
archived: dict[str, str] = {}
steps: dict[str, dict[str, Any]] = {}


def rows(first: int, end: int, version: int, where: str = "true", tasks: int = 1) -> DataFrame:
    columns = ["id", f"{version} AS version", "string(id DIV 15000) AS region", "string(id % 8) AS shop"]
    keyed = spark.range(first, end, 1, tasks).where(where).selectExpr(*columns, f"'d{version}' AS day")
    return keyed.selectExpr("*", f"{NOTE} AS note")


class Table:
    """A table, and the version of each row that it should hold."""

    metadata: str

    def __init__(self, name: str, partition: str, settings: dict[str, str]) -> None:
        self.name, self.partition, self.settings = name, partition, dict(settings)
        self.path = ROOT / FORMAT / name
        self.expected: dict[int, int] = {}
        self.version = 0

    def append(self, count: int, tasks: int = 1) -> None:
        first = len(self.expected)
        self.version += 1
        self.insert(rows(first, first + count, self.version, tasks=tasks))
        self.expected.update(dict.fromkeys(range(first, first + count), self.version))

    def update(self, wide: bool = False) -> None:
        """Changes one row in 200, or three in four, all over the table."""
        self.version += 1
        every = 4 if wide else 200
        residue = self.version % every
        self.merge(rows(0, ROWS, self.version, f"id % {every} {'!=' if wide else '='} {residue}"))
        self.expected.update({key: self.version for key in range(ROWS) if (key % every == residue) != wide})

    def check(self) -> None:
        figures = ["count(*)", "sum(id)", "sum(id * version)", f"count_if(note = {NOTE})"]
        found = tuple(self.read().selectExpr(*figures).first())
        count = len(self.expected)
        wanted = (count, sum(self.expected), sum(key * version for key, version in self.expected.items()), count)
        assert found == wanted, f"{self.name} holds {found}, and should hold {wanted}"

    def files(self, metadata: bool) -> Iterable[Path]:
        for file in sorted(self.path.rglob("*")):
            internal = file.suffix == ".crc" or file.name.startswith(".hoodie_partition")
            if file.is_file() and not internal and (file.relative_to(self.path).parts[0] == self.metadata) == metadata:
                yield file

    def insert(self, batch: DataFrame) -> None:
        raise NotImplementedError

    def merge(self, batch: DataFrame) -> None:
        raise NotImplementedError

    def read(self) -> DataFrame:
        raise NotImplementedError


class SqlTable(Table):
    def __init__(self, name: str, partition: str, settings: dict[str, str]) -> None:
        super().__init__(name, partition, settings)
        self.metadata = "metadata" if FORMAT == "iceberg" else "_delta_log"
        self.sql = f"ice.iceberg.{name}" if FORMAT == "iceberg" else f"delta.`{self.path}`"
        columns = "id long, version int, region string, shop string, day string, note string"
        spark.sql(f"CREATE TABLE {self.sql} ({columns}) USING {FORMAT} PARTITIONED BY ({partition})")
        if settings:
            self.alter(settings)

    def alter(self, settings: dict[str, str]) -> dict[str, str]:
        pairs = ", ".join(f"'{key}' = '{value}'" for key, value in settings.items())
        spark.sql(f"ALTER TABLE {self.sql} SET TBLPROPERTIES ({pairs})")
        return settings

    def insert(self, batch: DataFrame) -> None:
        batch.createOrReplaceTempView("batch")
        spark.sql(f"INSERT INTO {self.sql} SELECT * FROM batch")

    def merge(self, batch: DataFrame) -> None:
        batch.createOrReplaceTempView("batch")
        clauses = "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"
        spark.sql(f"MERGE INTO {self.sql} t USING batch s ON t.id = s.id {clauses}")

    def delete(self) -> None:
        self.version += 1
        spark.sql(f"DELETE FROM {self.sql} WHERE id % 200 = {self.version}")
        self.expected = {key: version for key, version in self.expected.items() if key % 200 != self.version}

    def read(self) -> DataFrame:
        return spark.sql(f"SELECT * FROM {self.sql}")


class HudiTable(Table):
    metadata = ".hoodie"

    def alter(self, settings: dict[str, str]) -> dict[str, str]:
        self.settings.update(settings)
        return settings

    def write(self, batch: DataFrame, operation: str) -> None:
        options = {
            "hoodie.table.name": self.name,
            "hoodie.datasource.write.operation": operation,
            "hoodie.datasource.write.recordkey.field": "id",
            "hoodie.datasource.write.precombine.field": "version",
            "hoodie.datasource.write.partitionpath.field": self.partition,
            "hoodie.embed.timeline.server": "false",
            "hoodie.write.markers.type": "DIRECT",
            "hoodie.metadata.enable": "false",
            "hoodie.clean.automatic": "false",
            "hoodie.compact.inline": "false",
        }
        batch.write.format("hudi").options(**options | self.settings).mode("append").save(str(self.path))

    def insert(self, batch: DataFrame) -> None:
        self.write(batch, "bulk_insert")

    def merge(self, batch: DataFrame) -> None:
        self.write(batch, "upsert")

    def read(self) -> DataFrame:
        return spark.read.format("hudi").load(str(self.path))

    def copy(self, name: str, partition: str, settings: dict[str, str]) -> "HudiTable":
        """The same rows in a new table, which is how Hudi changes a type, a partitioning or a number of buckets."""
        new = HudiTable(name, partition, settings)
        new.expected, new.version = dict(self.expected), self.version
        new.insert(self.read().select("id", "version", "region", "shop", "day", "note"))
        return new


def step(
    name: str,
    table: Table,
    write: Callable[[], Any],
    applied: Optional[dict[str, str]] = None,
    writes: int = 3,
    then: Callable[[], Any] = lambda: None,
) -> None:
    """`applied` holds the settings that were changed for this step, and `then` runs once after its writes."""
    before = set(table.files(metadata=False))
    for _ in range(writes):
        write()
    then()
    table.check()
    new = [file for file in table.files(metadata=False) if file not in before]
    steps[name] = {
        "writes": writes,
        "applied": applied or {},
        "files for each write": len(new) / writes,
        "bytes for each write": sum(file.stat().st_size for file in new) // writes,
    }
    for file in table.files(metadata=True):
        if ".hoodie/metadata/" not in str(file):
            keep(f"{name}/{table.name}/{file.relative_to(table.path)}", file)
    (ROOT / f"{FORMAT}.json").write_text(json.dumps(steps, indent=1) + "\n")
    print(FORMAT, name, steps[name], flush=True)


def keep(name: str, file: Path) -> None:
    """A file that an earlier step kept becomes a hard link."""
    content = file.read_bytes()
    entry = tarfile.TarInfo(name)
    entry.mtime = int(file.stat().st_mtime)
    first = archived.setdefault(file.name + hashlib.sha256(content).hexdigest(), name)
    if first == name:
        entry.size = len(content)
    else:
        entry.type, entry.linkname = tarfile.LNKTYPE, first
    archive.addfile(entry, io.BytesIO(content))


def compact_by_statement(orders: SqlTable, statement: str) -> None:
    def compact() -> None:
        spark.sql(statement).collect()

    step("compacted-each-write", orders, lambda: (orders.update(), compact()))
    step("compacted-every-six", orders, orders.update, writes=6, then=compact)


def iceberg() -> None:
    def modes(mode: str) -> dict[str, str]:
        return orders.alter({f"write.{statement}.mode": mode for statement in ("delete", "update", "merge")})

    orders = SqlTable("orders", "region", {})
    orders.append(ROWS)
    step("narrow-merges", orders, orders.update)
    step("narrow-copied", orders, orders.delete)
    step("narrow-deferred", orders, orders.delete, orders.alter({"write.delete.mode": "merge-on-read"}))
    modes("merge-on-read")
    options = "options => map('delete-file-threshold', '1')"
    compact_by_statement(orders, f"CALL ice.system.rewrite_data_files(table => 'iceberg.orders', {options})")
    step("wide-deferred", orders, lambda: orders.update(wide=True))
    step("wide-copied", orders, lambda: orders.update(wide=True), modes("copy-on-write"))

    events = SqlTable("events", "shop", {"write.distribution-mode": "none"})
    step("unshuffled", events, lambda: events.append(800, 5))
    step("shuffled", events, lambda: events.append(800, 5), events.alter({"write.distribution-mode": "hash"}))
    spark.sql(f"ALTER TABLE {events.sql} REPLACE PARTITION FIELD shop WITH day")
    spark.sql("CALL ice.system.rewrite_data_files(table => 'iceberg.events', options => map('rewrite-all', 'true'))")
    step("by-day", events, lambda: events.append(800, 5))


def delta() -> None:
    orders = SqlTable("orders", "region", {})
    orders.append(ROWS)
    step("narrow-copied", orders, orders.update)
    step("narrow-deferred", orders, orders.update, orders.alter({"delta.enableDeletionVectors": "true"}))
    compact_by_statement(orders, f"REORG TABLE {orders.sql} APPLY (PURGE)")
    step("wide-deferred", orders, lambda: orders.update(wide=True))
    applied = orders.alter({"delta.enableDeletionVectors": "false"})
    step("wide-copied", orders, lambda: orders.update(wide=True), applied)

    events = SqlTable("events", "shop", {})
    step("unshuffled", events, lambda: events.append(800, 5))
    applied = {"spark.databricks.delta.optimizeWrite.enabled": "true"}
    for key, value in applied.items():
        spark.conf.set(key, value)
    step("shuffled", events, lambda: events.append(800, 5), applied)
    spark.sql(f"REPLACE TABLE {events.sql} USING delta PARTITIONED BY (day) AS SELECT * FROM {events.sql}")
    step("by-day", events, lambda: events.append(800, 5))


def hudi() -> None:
    original = HudiTable("orders", "region", {})
    original.append(ROWS)
    step("narrow-copied", original, original.update)
    orders = original.copy("orders_mor", "region", {"hoodie.datasource.write.table.type": "MERGE_ON_READ"})
    step("narrow-deferred", orders, orders.update)
    orders.alter({"hoodie.compact.inline": "true", "hoodie.compact.inline.max.delta.commits": "1"})
    step("compacted-each-write", orders, orders.update)
    step(
        "compacted-every-six", orders, orders.update, orders.alter({"hoodie.compact.inline.max.delta.commits": "6"}), 6
    )
    step("wide-deferred", orders, lambda: orders.update(wide=True))
    copied = orders.copy("orders_cow", "region", {})
    step("wide-copied", copied, lambda: copied.update(wide=True))

    events = HudiTable("events", "shop", {})
    step("unshuffled", events, lambda: events.append(800, 5))
    applied = events.alter({"hoodie.bulkinsert.sort.mode": "PARTITION_PATH_REPARTITION"})
    step("shuffled", events, lambda: events.append(800, 5), applied)
    by_day = events.copy("events_by_day", "day", applied)
    step("by-day", by_day, lambda: by_day.append(800, 5))

    for name, count in (("one-bucket", "1"), ("four-buckets", "4")):
        index = {"hoodie.index.type": "BUCKET", "hoodie.bucket.index.num.buckets": count}
        bucketed = original.copy(f"orders_in_{count}", "region", index)
        step(name, bucketed, bucketed.update)
    index = {
        "hoodie.index.type": "RECORD_LEVEL_INDEX",
        "hoodie.metadata.record.level.index.enable": "true",
        "hoodie.metadata.enable": "true",
    }
    step("record-index", original, original.update, original.alter(index))


with archive:
    {"hudi": hudi, "iceberg": iceberg, "delta": delta}[FORMAT]()

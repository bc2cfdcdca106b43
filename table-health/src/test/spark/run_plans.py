"""Makes sick tables with real Spark, runs lakedoctor's plans and remedies on them, and checks the outcome.

    python3 run_plans.py WORK_FOLDER JARS KIND...

JARS is a comma-separated list of the runtimes that the kinds need. A kind is folder, iceberg, delta or hudi; run hudi
by itself, since its SQL extension and Iceberg's both claim CALL. LAKEDOCTOR names the command, if not ./lakedoctor.
"""
import gzip
import json
import os
import shlex
import subprocess
import sys

from pyspark.sql import SparkSession

WORK, JARS, KINDS = os.path.abspath(sys.argv[1]), sys.argv[2], sys.argv[3:]
NAMES = ["plain", "o'brien \"x\"; --", "=1+2,${a}[*]", None]
EXTENSIONS = {
    "iceberg": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
    "delta": "io.delta.sql.DeltaSparkSessionExtension",
    "hudi": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
}
settings = {
    "spark.driver.extraClassPath": JARS.replace(",", os.pathsep),
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.warehouse.dir": WORK + "/warehouse",
    "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    "spark.sql.extensions": ",".join(EXTENSIONS[kind] for kind in KINDS if kind in EXTENSIONS),
    "spark.sql.catalog.my_catalog": "org.apache.iceberg.spark.SparkCatalog",
    "spark.sql.catalog.my_catalog.type": "hadoop",
    "spark.sql.catalog.my_catalog.warehouse": WORK + "/iceberg",
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.eventLog.enabled": str("folder" in KINDS),
    "spark.eventLog.dir": WORK + "/events",
}
if "delta" in KINDS:
    settings["spark.sql.catalog.spark_catalog"] = "org.apache.spark.sql.delta.catalog.DeltaCatalog"
os.makedirs(WORK + "/events", exist_ok=True)
spark = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
spark.sparkContext.setLogLevel("ERROR")


def lakedoctor(*arguments):
    command = shlex.split(os.environ.get("LAKEDOCTOR", "./lakedoctor")) + [*arguments, "--format", "json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)


def findings(path):
    report = lakedoctor("analyze", path, "--verify-files")
    return {finding["id"]: finding for finding in report["findings"]}, report["tables"][0]["layout"]["live"]["files"]


def rows(count, names=NAMES):
    values = [(number, names[number % len(names)], f"note {number}") for number in range(count)]
    return spark.createDataFrame(values, "id long, name string, note string").coalesce(1)


def check_plan(label, path, read, *options):
    def content():
        return sorted(map(repr, read().collect()))

    before, (found, files) = content(), findings(path)
    assert "layout/small-files" in found, found
    report = lakedoctor("small-files", path, *options)
    script = report["plan"]["script"]
    if report["plan"]["language"] == "sql":
        for statement in filter(str.strip, script.split(";\n")):
            spark.sql(statement).collect()
    else:
        exec(script.replace("\nSWAP = False", "\nSWAP = True").replace("CSV_HEADER = None", "CSV_HEADER = True"), {})
    found, left = findings(path)
    predicted = files - report["total"]["filesSaved"]
    print(f"{label}: {files} files, {predicted} predicted, {left} left, {len(before)} rows, findings left: {list(found)}", flush=True)
    assert content() == before and abs(left - predicted) <= predicted / 4 and "layout/small-files" not in found


def check_remedies(label, path, finding_id, read):
    before = read().count()
    for remedy in findings(path)[0][finding_id]["remedies"]:
        if remedy["command"]:
            spark.sql(remedy["command"]).collect()
    found = findings(path)[0]
    print(f"{label}: after the remedies of {finding_id}, findings left: {list(found)}", flush=True)
    assert finding_id not in found and read().count() == before


def folder():
    path = WORK + "/it's parquet"
    rows(800).write.option("maxRecordsPerFile", 4).partitionBy("name").parquet(path)
    check_plan("Parquet folder", path, lambda: spark.read.parquet(path), "--small-below", "8k", "--target", "16k")
    path = WORK + "/orc"
    rows(480).write.option("maxRecordsPerFile", 4).orc(path)
    check_plan("ORC folder", path, lambda: spark.read.orc(path))
    path = WORK + "/avro"
    rows(480).write.option("maxRecordsPerFile", 4).format("avro").save(path)
    check_plan("Avro folder", path, lambda: spark.read.format("avro").load(path))
    path = WORK + "/json"
    rows(480).write.option("maxRecordsPerFile", 4).json(path)
    check_plan("JSON folder", path, lambda: spark.read.json(path))
    path = WORK + "/csv"
    os.makedirs(path)
    for number in range(120):
        with gzip.open(f"{path}/export.{number}.csv.gz", "wt") as file:
            file.write(f'id,note\r\n{number},"a, ""b"""\r\n')
    check_plan("CSV folder", path, lambda: spark.read.csv(path, header=True))


def iceberg():
    spark.sql("""CREATE TABLE my_catalog.shop.clicks (id long, name string, note string, at timestamp) USING iceberg
        PARTITIONED BY (name, days(at), bucket(2, id)) TBLPROPERTIES ('write.distribution-mode' = 'none')""")
    timed = rows(800).selectExpr("*", "timestamp_seconds(1790000000 + id div 400 * 86400) AS at")
    timed.repartition(14).writeTo("my_catalog.shop.clicks").option("fanout-enabled", True).append()
    check_plan("Iceberg", WORK + "/iceberg/shop/clicks", lambda: spark.table("my_catalog.shop.clicks"))
    for version in (2, 3):
        table = f"my_catalog.shop.members{version}"
        properties = {"format-version": str(version), "write.delete.mode": "merge-on-read"}
        writer = rows(4000).writeTo(table).using("iceberg")
        for key, value in properties.items():
            writer = writer.tableProperty(key, value)
        writer.create()
        spark.sql(f"DELETE FROM {table} WHERE id % 2 = 0")
        check_remedies(f"Iceberg {version}", f"{WORK}/iceberg/shop/members{version}", "lake/delete-files", lambda: spark.table(table))


def delta():
    path = WORK + "/it's delta"
    rows(800).write.format("delta").option("maxRecordsPerFile", 4).partitionBy("name").save(path)
    check_plan("Delta", path, lambda: spark.read.format("delta").load(path), "--small-below", "8k", "--target", "32k")
    path = WORK + "/members"
    writer = rows(4000, ["gold tier", "a/b=c"]).write.format("delta").partitionBy("name")
    writer.options(**{"delta.enableDeletionVectors": "true", "delta.columnMapping.mode": "name", "delta.checkpointInterval": "1"}).save(path)
    spark.sql(f"DELETE FROM delta.`{path}` WHERE id % 4 < 2")
    check_remedies("Delta", path, "lake/delete-files", lambda: spark.read.format("delta").load(path))


def hudi():
    path = WORK + "/views"
    spark.sql("SET hoodie.embed.timeline.server = false")
    options = {
        "hoodie.table.name": "views",
        "hoodie.datasource.write.operation": "bulk_insert",
        "hoodie.datasource.write.recordkey.field": "id",
        "hoodie.datasource.write.partitionpath.field": "name",
        "hoodie.datasource.write.hive_style_partitioning": "true",
        "hoodie.embed.timeline.server": "false",
        "hoodie.metadata.record.index.enable": "true",
        "hoodie.metadata.record.index.min.filegroup.count": "1",
        "hoodie.metadata.index.column.stats.enable": "false",
    }
    rows(480, ["plain", "o'brien", "1,2"]).repartition(40).write.format("hudi").options(**options).save(path)
    check_plan("Hudi", path, lambda: spark.read.format("hudi").load(path).select("id", "name", "note"))
    with open(path + "/.hoodie/hoodie.properties") as properties:
        assert "hoodie.table.metadata.partitions=files,record_index\n" in properties.read(), "the plan changed the indexes"


for kind in KINDS:
    {"folder": folder, "iceberg": iceberg, "delta": delta, "hudi": hudi}[kind]()
spark.stop()

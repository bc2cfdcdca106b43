"""The Spark job of tools/catalog-trial. It runs in the trial's working folder."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from collections import Counter
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

from catalog_servers import JAVA, LOOPBACK, RecordingProxy, Servers, free_port, listens
from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parents[2]
LAKE = Path("lake").resolve()
CLASS_PATH = os.environ.get("LAKEDOCTOR_CLASSPATH")
PROGRAM = [*JAVA, "-cp", CLASS_PATH, "dev.lakedoctor.cli.Main"] if CLASS_PATH else [str(ROOT / "lakedoctor")]
READS = {
    "hms": (rb"\x80\x01\x00[\x01\x04]\x00\x00\x00[\x00-\xff]([a-z_]+)", ("get_",)),
    "glue": (rb"(?i)X-Amz-Target: \w+\.(\w+)", ("Get",)),
    "rest": (rb"([A-Z]+) /\S* HTTP/1", ("GET",)),
}
# moto picks the service by the signature's scope, and checks nothing else in it.
SIGNATURE = "AWS4-HMAC-SHA256 Credential=trial/20260101/us-east-1/glue/aws4_request, SignedHeaders=host, Signature=0"
MERGE_ON_READ = {"hoodie.datasource.write.table.type": "MERGE_ON_READ"}
Json = dict[str, Any]


class Trial:
    def __init__(self, servers: Servers) -> None:
        self.servers = servers
        self.ports = {"hms": servers.metastore("metastore", {}), "glue": servers.glue(), "rest": servers.rest()}
        self.proxies = {name: RecordingProxy(port) for name, port in self.ports.items()}
        self.results: list[bool] = []
        self.metastore = f"thrift://{LOOPBACK}:{self.ports['hms']}"
        self.spark = self.session()
        self.spark.sparkContext.setLogLevel("ERROR")
        self.delta = self.spark.newSession()
        self.delta.conf.set("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        self.run(self.spark, "")
        Path("catalogs.yaml").write_text(
            f"""lakedoctor:
  catalogs:
    hms: {{type: hive, uri: "thrift://{LOOPBACK}:{self.proxies['hms'].port}"}}
    glue: {{type: glue, uri: "http://{LOOPBACK}:{self.proxies['glue'].port}", region: us-east-1}}
    rest: {{type: rest, uri: "http://{LOOPBACK}:{self.proxies['rest'].port}"}}
"""
        )

    def session(self) -> SparkSession:
        settings = {
            "spark.ui.enabled": "false",
            "spark.driver.host": LOOPBACK,
            "spark.driver.bindAddress": LOOPBACK,
            "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
            "spark.sql.shuffle.partitions": "1",
            "spark.databricks.delta.snapshotPartitions": "1",
            "spark.hadoop.hive.metastore.uris": f"thrift://{LOOPBACK}:{self.ports['hms']}",
            "spark.hadoop.iceberg.engine.hive.lock-enabled": "false",
            "spark.sql.warehouse.dir": str(LAKE),
            "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension,"
            "org.apache.spark.sql.hudi.HoodieSparkSessionExtension,"
            "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "spark.hoodie.embed.timeline.server": "false",
            "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
        }
        iceberg = {
            "hms": {"type": "hive"},
            "rest": {"type": "rest", "uri": f"http://{LOOPBACK}:{self.ports['rest']}"},
            "glue": {"type": "glue", "glue.endpoint": f"http://{LOOPBACK}:{self.ports['glue']}"},
        }
        for name, own in iceberg.items():
            settings[f"spark.sql.catalog.{name}"] = "org.apache.iceberg.spark.SparkCatalog"
            shared = {"io-impl": "org.apache.iceberg.hadoop.HadoopFileIO", "warehouse": f"file:{LAKE}/{name}"}
            settings |= {f"spark.sql.catalog.{name}.{key}": value for key, value in (shared | own).items()}
        return SparkSession.builder.config(map=settings).enableHiveSupport().getOrCreate()

    def run(self, session: SparkSession, script: str) -> None:
        """Runs a script as printed. Hudi's own defaults would reach for servers that are not the trial's."""
        session.conf.set("hoodie.datasource.hive_sync.metastore.uris", self.metastore)
        session.conf.set("hoodie.datasource.hive_sync.mode", "hms")
        session.conf.set("hoodie.embed.timeline.server", "false")
        for statement in "\n".join(line for line in script.splitlines() if not line.startswith("--")).split(";"):
            if statement.strip():
                session.sql(statement).collect()

    def write_hudi(self, name: str, day: str, sync: bool, more: dict[str, str], column: str = "") -> None:
        options = {
            "hoodie.table.name": name,
            "hoodie.datasource.write.recordkey.field": "id",
            "hoodie.datasource.write.precombine.field": "id",
            "hoodie.datasource.write.partitionpath.field": "day",
            "hoodie.embed.timeline.server": "false",
            "hoodie.metadata.enable": "false",
            "hoodie.datasource.meta.sync.enable": str(sync).lower(),
            "hoodie.datasource.hive_sync.mode": "hms",
            "hoodie.datasource.hive_sync.metastore.uris": self.metastore,
            "hoodie.datasource.hive_sync.database": "sales",
            "hoodie.datasource.hive_sync.table": name,
        }
        rows = self.spark.sql(f"SELECT 1 id, timestamp'2026-01-01 00:00:00' seen, '{day}' day{column}")
        rows.write.format("hudi").options(**options | more).mode("append").save(str(LAKE / name))

    def write_tables(self) -> None:
        self.run(
            self.spark,
            f"""CREATE DATABASE sales;
            CREATE TABLE sales.hudi_sql (id int, day string) USING hudi PARTITIONED BY (day)
                TBLPROPERTIES (primaryKey = 'id', preCombineField = 'id') LOCATION '{LAKE}/hudi_sql';
            INSERT INTO sales.hudi_sql VALUES (1, 'a'), (2, 'b');
            CREATE TABLE sales.plain USING parquet AS SELECT 1 id;
            CREATE TABLE sales.lines USING csv AS SELECT 1 id;
            CREATE TABLE sales.unwritten (id int) USING parquet;
            CREATE VIEW sales.recent AS SELECT * FROM sales.plain""",
        )
        for name, more in ("hudi_cow", {}), ("hudi_mor", MERGE_ON_READ):
            self.write_hudi(name, "2026/01/01", True, more)
            self.write_hudi(name, "2026/01/02", False, more, ", nullif(5, 0) discount")
        conditional = {
            "hoodie.datasource.meta_sync.condition.sync": "true",
            "hoodie.datasource.write.hive_style_partitioning": "true",
            "hoodie.datasource.write.partitionpath.urlencode": "true",
        }
        for day in "a b/c:d", "plain", "plain":
            self.write_hudi("hudi_conditional", day, True, conditional)
        self.write_hudi("hudi_entered", "a", False, {})
        self.run(self.spark, f"CREATE TABLE sales.hudi_entered USING hudi LOCATION '{LAKE}/hudi_entered'")
        self.write_hudi("hudi_entered", "b", False, {})
        self.run(
            self.delta, "CREATE TABLE sales.delta (id int) USING delta;" + "INSERT INTO sales.delta VALUES (1);" * 2
        )
        self.glue("CreateDatabase", {"DatabaseInput": {"Name": "sales"}})
        self.run(self.spark, "CREATE NAMESPACE rest.sales; CREATE NAMESPACE rest.sales.eu")
        for table in "hms.sales.iceberg", "glue.sales.iceberg", "rest.sales.eu.`iceberg-1`":
            self.run(
                self.spark, f"CREATE TABLE {table} (id int) USING iceberg;" + f"INSERT INTO {table} VALUES (1);" * 2
            )
        for current in list(LAKE.parent.rglob("00002-*.metadata.json")):
            empty = json.loads(next(current.parent.glob("00000-*.metadata.json")).read_text())
            empty["last-updated-ms"] = json.loads(current.read_text())["last-updated-ms"] + 1
            current.with_name("00003-00000000-0000-0000-0000-000000000000.metadata.json").write_text(json.dumps(empty))

    def glue(self, action: str, request: Json) -> None:
        headers = {"X-Amz-Target": f"AWSGlue.{action}", "Authorization": SIGNATURE}
        url = f"http://{LOOPBACK}:{self.ports['glue']}/"
        headers["Content-Type"] = "application/x-amz-json-1.1"
        urllib.request.urlopen(urllib.request.Request(url, json.dumps(request).encode(), headers)).close()

    def entries(self) -> list[Json]:
        """What the metastore holds, in the terms of Glue's API."""
        hive = self.spark._jvm.org.apache.hadoop.hive
        settings = hive.conf.HiveConf()
        settings.set("hive.metastore.uris", self.metastore)
        client = hive.metastore.HiveMetaStoreClient(settings)
        entries = []
        for name in client.getAllTables("sales"):
            table = client.getTable("sales", name)
            storage = table.getSd()
            keys = [{"Name": key.getName(), "Type": key.getType()} for key in table.getPartitionKeys()]
            descriptor = {
                "Columns": [{"Name": column.getName(), "Type": column.getType()} for column in storage.getCols()],
                "Location": storage.getLocation() or "",
                "InputFormat": storage.getInputFormat() or "",
                "SerdeInfo": {"Parameters": dict(storage.getSerdeInfo().getParameters())},
            }
            partitions = client.listPartitions("sales", name, -1)
            entry = {"Name": name, "TableType": table.getTableType(), "Parameters": dict(table.getParameters())}
            entry |= {"StorageDescriptor": descriptor, "PartitionKeys": keys}
            entries.append({"Table": entry, "Partitions": [{"Values": list(each.getValues())} for each in partitions]})
        client.close()
        return entries

    def copy_to_glue(self) -> None:
        """Only Amazon's builds of Spark can write other tables than Iceberg's to Glue. The copy is also a fixture."""
        entries = self.entries()
        for entry in entries:
            if entry["Table"]["Name"] != "iceberg":
                self.glue("CreateTable", {"DatabaseName": "sales", "TableInput": entry["Table"]})
                for partition in entry["Partitions"]:
                    table = {"DatabaseName": "sales", "TableName": entry["Table"]["Name"]}
                    self.glue("CreatePartition", table | {"PartitionInput": partition})
        Path("entries.json").write_text(json.dumps(entries).replace(str(LAKE), "/LAKE"))
        with tarfile.open("catalog.tar.gz", "w:gz") as fixture:
            fixture.add("entries.json")
            fixture.add(LAKE, "lake", filter=lambda file: None if file.name.endswith((".crc", "/glue")) else file)

    def lakedoctor(self, arguments: list[str], more: dict[str, str]) -> subprocess.CompletedProcess[str]:
        environment = os.environ | {"LAKEDOCTOR_CONFIG": "catalogs.yaml"} | more
        return subprocess.run([*PROGRAM, *arguments], env=environment, capture_output=True, text=True)

    def analyze(self, catalog: str, table: str, hours_later: int = 2, more: dict[str, str] | None = None) -> Json:
        clock = (datetime.now(timezone.utc) + timedelta(hours=hours_later)).isoformat()
        done = self.lakedoctor(["analyze", "--catalog", catalog, table, "--format=json", "--as-of", clock], more or {})
        return json.loads(done.stdout) if done.stdout else {"verdict": done.stderr, "findings": [], "tables": []}

    def check(self, what: str, found: object, expected: object) -> None:
        self.results.append(found == expected)
        print(f"PASSED: {what}" if found == expected else f"MISSED: {what}: {found}, not {expected}", flush=True)

    def expect(self, catalog: str, table: str, expected: str, **options: Any) -> Json:
        """The expectation is the verdict, the format, the number of live files, and each finding's id."""
        report = self.analyze(catalog, table, **options)
        tables = [f"{each['format']} {each['layout']['live']['files']}" for each in report["tables"]]
        found = " ".join([report["verdict"], *tables, *(finding["id"] for finding in report["findings"])])
        self.check(f"{table} in {catalog} is {expected}", found, expected)
        return report

    def apply_first_command(self, report: Json) -> None:
        commands = [remedy.get("command") for finding in report["findings"] for remedy in finding["remedies"]]
        script = next(filter(None, commands))
        print(script)
        self.run(self.spark.newSession(), script)

    def try_names(self) -> None:
        for catalog in "hms", "glue":
            self.expect(catalog, "sales.hudi_sql", "healthy hudi 2")
            self.expect(catalog, "sales.delta", "healthy delta 2")
            self.expect(catalog, "sales.iceberg", "healthy iceberg 2")
            self.expect(catalog, "sales.plain", "healthy folder 1")
        report = self.expect("rest", "sales.eu.`iceberg-1`", "healthy iceberg 2")
        by_path = self.lakedoctor(["analyze", "--format=json", report["tables"][0]["source"]], {})
        live = json.loads(by_path.stdout)["tables"][0]["layout"]["live"]["files"]
        self.check("by its path, that table is read at the uncommitted version", live, 0)

    def try_commands(self) -> None:
        for catalog, table, session in ("hms", "sales.delta", self.delta), ("rest", "sales.eu.`iceberg-1`", self.spark):
            plan = self.lakedoctor(["small-files", "--catalog", catalog, table, "--format=plan"], {}).stdout
            print(plan.strip().splitlines()[-1])
            self.run(session, plan)
            self.expect(catalog, table, f"healthy {'delta' if catalog == 'hms' else 'iceberg'} 1")
        shutil.rmtree(LAKE / "hudi_sql/.hoodie/metadata/.hoodie")
        self.apply_first_command(self.analyze("hms", "sales.hudi_sql"))
        self.expect("hms", "sales.hudi_sql", "healthy hudi 2")

    def try_sync(self) -> None:
        self.expect("hms", "sales.hudi_conditional", "healthy hudi 2 sync/behind")
        self.expect("glue", "sales.hudi_cow", "degraded hudi 2 sync/behind")
        before = self.shapes()
        for table in "hudi_cow", "hudi_mor_ro", "hudi_mor_rt":
            self.apply_first_command(self.expect("hms", f"sales.{table}", "degraded hudi 2 sync/behind"))
            self.expect("hms", f"sales.{table}", "healthy hudi 2")
            before[table]["discount"] = "int"
        self.check("the syncs added the column, and changed no other type, kind or table", self.shapes(), before)
        more = {"hoodie.datasource.hive_sync.ignore_exceptions": "false"} | MERGE_ON_READ
        self.write_hudi("hudi_mor", "2026/01/03", True, more, ", nullif(5, 0) discount")
        self.expect("hms", "sales.hudi_mor", "healthy hudi 3")

    def shapes(self) -> Json:
        storage = {entry["Table"]["Name"]: entry["Table"]["StorageDescriptor"] for entry in self.entries()}
        return {
            name: {"": each["InputFormat"]} | {column["Name"]: column["Type"] for column in each["Columns"]}
            for name, each in storage.items()
        }

    def try_missing_locations(self) -> None:
        folder = LAKE / "sales.db/delta"
        folder.rename(LAKE / "moved")
        self.expect("hms", "sales.delta", "failed delta 0 catalog/location-missing")
        (LAKE / "moved").rename(folder)
        self.check("put back, the table is read again", self.delta.table("sales.delta").count(), 2)
        metadata = LAKE / "sales.db/iceberg/metadata"
        next(metadata.glob("00002-*.metadata.json")).unlink()
        self.expect("hms", "sales.iceberg", "failed iceberg 0 catalog/location-missing")
        older = next(metadata.glob("00001-*.metadata.json"))
        self.run(self.spark, f"CALL hms.system.register_table('sales.rescued', '{older}')")
        self.check("entered again, it has its older commit", self.spark.table("hms.sales.rescued").count(), 1)

    def try_databases(self) -> None:
        port = free_port()
        # Under root, the service's Postgres runs as another user, who must be able to reach its data.
        Path.cwd().chmod(0o755)
        options = ["--config=catalogs.yaml", "--data-dir=service", f"--set=lakedoctor.storage.roots={Path.cwd()}"]
        self.servers.start("service", [*PROGRAM, "serve", f"--port={port}", *options], lambda: listens(port))

        def post(route: str, body: Json) -> Json:
            url = f"http://{LOOPBACK}:{port}/api/v1/{route}"
            request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
            with urllib.request.urlopen(request) as answer:
                return json.load(answer)

        for catalog, database in ("hms", "sales"), ("glue", "sales"), ("rest", "sales.eu"):
            watched = post("databases", {"catalog": catalog, "database": database, "schedule": "manual"})
            counts = []
            for statement in "CREATE TABLE {} (id int) USING iceberg", "DROP TABLE {}":
                self.run(self.spark, statement.format(f"{catalog}.{database}.passing"))
                listed = post(f"databases/{watched['id']}/listings", {})
                counts.append((listed["tables"] - watched["tables"], listed["retired"], listed.get("error")))
            self.check(f"a new table in {catalog} is picked up, then retired", counts, [(1, 0, None), (0, 1, None)])

    def try_kerberos(self) -> None:
        """That metastore has no table, so its saying so shows that the sign-in worked."""
        uri = f"thrift://localhost:{self.servers.kerberized_metastore()}"
        settings = {
            "LAKEDOCTOR_CATALOGS_SECURE_TYPE": "hive",
            "LAKEDOCTOR_CATALOGS_SECURE_URI": uri,
            "LAKEDOCTOR_CATALOGS_SECURE_KERBEROSPRINCIPAL": "hive/localhost@EXAMPLE.COM",
            "LAKEDOCTOR_KERBEROS_PRINCIPAL": "lakedoctor@EXAMPLE.COM",
            "LAKEDOCTOR_KERBEROS_KEYTAB": str(Path("kdc/all.keytab").resolve()),
            "JDK_JAVA_OPTIONS": f"-Djava.security.krb5.conf={Path('kdc/krb5.conf').resolve()}",
        }
        answer = self.analyze("secure", "default.absent", more=settings)["verdict"].strip().splitlines()[-1]
        self.check("Kerberos signs in", answer, "lakedoctor: The catalog secure has no table default.absent.")

    def check_calls(self) -> None:
        for catalog, (pattern, reads) in READS.items():
            calls = Counter(self.proxies[catalog].calls(pattern))
            writes = [call for call in calls if not call.startswith(reads)]
            self.check(f"{catalog} was only read: {dict(calls)}", (bool(calls), writes), (True, []))


def main() -> int:
    with Servers() as servers:
        trial = Trial(servers)
        trial.write_tables()
        trial.copy_to_glue()
        trial.try_names()
        trial.try_sync()
        trial.try_commands()
        trial.try_missing_locations()
        trial.try_databases()
        trial.try_kerberos()
        trial.check_calls()
    print(f"{sum(trial.results)} of {len(trial.results)} checks passed. The tables and logs are in {Path.cwd()}.")
    return 0 if all(trial.results) else 1


if __name__ == "__main__":
    sys.exit(main())

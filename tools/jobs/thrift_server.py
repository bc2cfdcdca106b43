"""Sends a Thrift Server one of each of many kinds of statement over JDBC, to record the events of its log.

Run it with spark-submit in an empty folder. The log is written to `events` there.
"""

import socket
import time
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession

TABLES = [
    "create table orders using parquet partitioned by (region) as select id, id % 97 customer, id % 31 product,"
    " id * 1.5 amount, date_add(date'2026-01-01', cast(id % 90 as int)) day, id % 3 region from range(3000)",
    "create table customers using parquet as select id, concat('name-', id) name, id % 5 segment from range(97)",
    "create table products using parquet as select id, concat('kind-', id % 4) kind, id * 2.0 price from range(31)",
    "create table daily (day date, amount double) using parquet",
]
JOINED = "orders o join customers c on o.customer = c.id join products p on o.product = p.id"
QUERIES = [
    "select 1",
    "show tables",
    "describe orders",
    "select * from orders limit 10",
    "select count(*) from orders where region = 1",
    "select name from customers where id = 7",
    "select day, sum(amount) from orders group by day order by day",
    "select count(distinct customer), max(amount) from orders",
    "select kind, avg(price) from products group by kind having count(*) > 2",
    f"select segment, kind, sum(amount) from {JOINED} group by segment, kind",
    f"select name, sum(amount * price) total from {JOINED} where region < 2 group by name order by total desc limit 5",
    "select customer, rank() over (partition by region order by amount desc) from orders where product = 3",
    "select id from customers where id not in (select customer from orders where amount > 4400)",
    "select id from orders where amount > (select avg(amount) * 1.9 from orders)",
    "select id from customers union select id from products",
    "select region, product, sum(amount) from orders group by rollup (region, product)",
    "select /*+ merge(c) */ segment, count(*) from orders o left join customers c on o.customer = c.id group by 1",
    "select percentile_approx(amount, 0.9) from orders where day > date'2026-02-01'",
    "insert into daily select day, sum(amount) from orders group by day",
    "select * from daily order by amount desc limit 3",
    "select id, explode(split(name, '-')) from customers",
    "select assert_true(amount < 4000) from orders",
    "select missing from orders",
    "select kind, collect_set(id) from products group by kind",
]


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("events").mkdir()
    spark = (
        SparkSession.builder.appName("Thrift JDBC/ODBC Server")
        .config("spark.eventLog.enabled", "true")
        .config("spark.eventLog.dir", "events")
        .config("hive.server2.thrift.bind.host", "127.0.0.1")
        .config("hive.server2.thrift.port", port)
        .enableHiveSupport()
        .getOrCreate()
    )
    java = spark.sparkContext._jvm
    java.org.apache.spark.sql.hive.thriftserver.HiveThriftServer2.startWithContext(spark._jsparkSession.sqlContext())
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
        time.sleep(0.5)
    driver = java.org.apache.hive.jdbc.HiveDriver()
    statement = driver.connect(f"jdbc:hive2://127.0.0.1:{port}", java.java.util.Properties()).createStatement()
    for sql in TABLES + QUERIES:
        try:
            statement.execute(sql)
        except Py4JJavaError:
            print("failed:", sql)
    spark.stop()
    java.System.exit(0)


if __name__ == "__main__":
    main()

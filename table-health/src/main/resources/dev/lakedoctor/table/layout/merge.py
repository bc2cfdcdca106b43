# Merges the small files of a plain folder. Review it, then run it with spark-submit.
#
# As it stands it changes nothing in SOURCE: it writes merged files under WORK and checks their row counts.
# With SWAP = True it then moves each directory's small files to WORK/old and the merged ones in. A swap is
# not atomic, so stop the folder's readers and writers first, and REFRESH TABLE afterwards. Nothing in SOURCE
# is deleted: remove WORK yourself once you are content.
#
# Do not use it on a table that Hive has bucketed. Spark writes the files anew with this session's settings,
# so set the codec and spark.sql.parquet.outputTimestampType as the folder's writer does.
import itertools
import re
import uuid

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

SWAP = False
# For CSV and TSV files only: whether each starts with a header line. They are left alone until you say.
CSV_HEADER = None
# PLAN

spark = SparkSession.builder.appName("merge small files").getOrCreate()
Path = spark._jvm.org.apache.hadoop.fs.Path
fs = Path(SOURCE).getFileSystem(spark._jsc.hadoopConfiguration())
RUN = uuid.uuid4().hex[:12]
# Beside SOURCE, under a name that readers skip in case SOURCE is a partition. It must be on the same file system.
WORK = (Path(SOURCE).getParent() or Path(SOURCE)).toString().rstrip("/") + "/_merge/" + RUN
CODECS = {"gz": "gzip", "bz2": "bzip2", "deflate": "deflate", "lz4": "lz4", "snappy": "snappy"}


class LeftAlone(Exception):
    pass


def data_files(folder, below=float("inf")):
    found = [status.getPath() for status in fs.listStatus(Path(folder)) if status.isFile() and status.getLen() < below]
    return [path for path in found if not re.match(r"[._]|.*\._COPYING_$", path.getName())]


def literal(paths):
    """Spark reads a path as a glob."""
    return [re.sub(r"([\\*?\[\]{}])", r"\\\1", path.toString()) for path in paths]


def ending(path):
    return re.search(r"(\.(parquet|parq|orc|avro|[ct]sv|json|jsonl|ndjson|txt))?(\.[a-z]\w*)?$", path.getName().lower()).group(0)


def format_of(files):
    for path in files:
        stream = fs.open(path)
        magic = [stream.read() for _ in range(3)]
        stream.close()
        if -1 not in magic:
            return {b"PAR": "parquet", b"ORC": "orc", b"Obj": "avro"}.get(bytes(magic), "text")
    return "text"


def merge_rows(kind, files, count, new):
    if kind == "avro":  # Spark cannot merge Avro schemas, and would drop columns
        if len({spark.read.format(kind).load(path).schema.json() for path in literal(files)}) > 1:
            raise LeftAlone("its Avro files have different schemas")
    rows = spark.read.format(kind).option("mergeSchema", True).load(literal(files))
    rows.repartition(count).write.format(kind).save(new)
    return rows.count(), spark.read.format(kind).load(literal(data_files(new))).count()


def merge_lines(suffix, files, count, new):
    """Text is merged line by line, so a record that spans lines would be torn apart."""
    codec = suffix.rsplit(".", 1)[-1]
    if not re.fullmatch(r"(\.([ct]sv|json|jsonl|ndjson|txt))?(\.(gz|bz2|deflate|lz4|snappy))?", suffix):
        raise LeftAlone("it is not known how to merge " + suffix + " files")
    lines = spark.read.text(literal(files))
    before, header = lines.count(), None
    if re.match(r"\.[ct]sv", suffix):
        if CSV_HEADER is None:
            raise LeftAlone("set CSV_HEADER first")
        if lines.where(F.length(F.regexp_replace("value", r'\\"|[^"]', "")) % 2 == 1).head():
            raise LeftAlone("a quoted value spans lines")
        if CSV_HEADER:
            whole = spark.read.text(literal(files), wholetext=True).where("value != ''")
            headers = whole.select(F.regexp_extract("value", r"^\uFEFF?([^\r\n]*)", 1)).distinct().head(2)
            if len(headers) != 1:
                raise LeftAlone("its files have different headers")
            header, before = headers[0][0], before - whole.count()
    elif "json" in suffix and lines.where(~F.col("value").rlike(r"^\s*([{\[].*[}\]])?\s*$")).head():
        raise LeftAlone("a JSON record spans lines")
    if header is None:
        merged = lines.repartition(count)
    else:
        body = lines.where(F.col("value") != header).repartition(count).rdd
        merged = spark.createDataFrame(body.mapPartitions(lambda rows: itertools.chain([(header,)], rows)), "value string")
    merged.write.option("compression", CODECS.get(codec, "none")).text(new)
    written = data_files(new)
    return before, spark.read.text(literal(written)).count() - (0 if header is None else len(written))


def move(path, to):
    if not fs.rename(path, Path(to)):
        raise IOError("could not move " + path.toString() + " to " + to + "; files already moved out are under " + WORK)


def merge(directory, count):
    folder, new, old = ("/".join(filter(None, [top, directory])) for top in (SOURCE, WORK + "/new", WORK + "/old"))
    files = data_files(folder, SMALL_BELOW)
    if len(files) <= count:
        raise LeftAlone("it no longer has small files to merge")
    endings = {ending(path) for path in files}
    if len(endings) > 1:
        raise LeftAlone("its files are of several kinds: " + ", ".join(sorted(endings)))
    suffix, kind = endings.pop(), format_of(files)
    new += "/merged-" + RUN
    if kind == "text" or re.match(r"\.([ct]sv|json|ndjson|txt)", suffix):
        before, after = merge_lines(suffix, files, count, new)
    else:
        before, after = merge_rows(kind, files, count, new)
    if before != after:
        raise LeftAlone(f"{before} rows were read, but {after} were written")
    merged = data_files(new)
    if SWAP:
        fs.mkdirs(Path(old))
        for path in files:
            move(path, old + "/" + path.getName())
        for number, path in enumerate(merged):
            move(path, f"{folder}/part-{number:05}-merged-{RUN}{suffix}")
    return f"{len(files)} files {'became' if SWAP else 'can become'} {len(merged)}, with the same {after} rows"


left = 0
for directory, count in STEPS:
    try:
        print(repr(directory or "."), merge(directory, count))
    except LeftAlone as reason:
        left += 1
        print(repr(directory or "."), "was left alone:", reason)
print(f"The old files are under {WORK}/old." if SWAP else f"Merged files are under {WORK}/new. To swap, set SWAP = True and run this again.")
if left:
    raise SystemExit(f"{left} of {len(STEPS)} directories were left alone")

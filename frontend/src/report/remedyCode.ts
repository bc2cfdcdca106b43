export const SYNTAXES = ['Properties', '--conf', 'Python', 'SQL'] as const;
export type Syntax = (typeof SYNTAXES)[number];

type Setting = [key: string, value: string];

/** Settings that Spark reads once, as it starts. SET and a writer's options cannot change them. */
const atLaunch = ([key]: Setting) =>
  key.startsWith('spark.') &&
  (!/^spark\.(sql|databricks)\./.test(key) ||
    /^spark\.sql\.(extensions|catalogImplementation|warehouse\.dir|hive\.metastore\.)/.test(key));

/** Iceberg's and Delta's settings belong to the table. */
const ofTable = ([key]: Setting) => /^(delta|write|history|commit|read)\./.test(key);

const ofHadoop = ([key]: Setting) => /^(fs|dfs|mapreduce|parquet|hive)\./.test(key);

const shell = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
const python = (text: string) => JSON.stringify(text);
const sql = (text: string) => `'${text.replace(/[\\']/g, '\\$&')}'`;
const property = (text: string) => text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');

const alter = ([key, value]: Setting) => `ALTER TABLE <table> SET TBLPROPERTIES (${sql(key)} = ${sql(value)})`;

/** A remedy's settings in the syntax of the place where they will be pasted. */
export function remedyCode(config: Record<string, string>, syntax: Syntax): string {
  const given = Object.entries(config);
  if (syntax === 'Properties') return given.map(([key, value]) => `${key}=${property(value)}`).join('\n');

  const settings = given.map((setting): Setting =>
    ofHadoop(setting) ? [`spark.hadoop.${setting[0]}`, setting[1]] : setting,
  );
  const table = settings.filter(ofTable);
  const spark = settings.filter(([key]) => key.startsWith('spark.'));
  const hudi = settings.filter(([key]) => key.startsWith('hoodie.'));
  const options = settings.filter((setting) => ![table, spark, hudi].some((group) => group.includes(setting)));
  const conf = ([key, value]: Setting) => `--conf ${shell(`${key}=${value}`)}`;
  const option = ([key, value]: Setting) => `.option(${python(key)}, ${python(value)})`;

  switch (syntax) {
    case '--conf':
      return [
        spark.map(conf).join(' \\\n'),
        // spark-submit drops a --conf that does not start with "spark.", and Hudi 0.x and 1.0 read no "spark.hoodie.".
        hudi.length > 0 && "# For Hudi Streamer and Hudi's utilities. For any other writer, see Python or SQL.",
        hudi.map(([key, value]) => `--hoodie-conf ${shell(`${key}=${value}`)}`).join(' \\\n'),
        ...options.map((setting) => `# An option of the reader or writer: ${option(setting)}`),
        ...table.map((setting) => `# A property of the table: ${alter(setting).replaceAll('\n', ' ')}`),
      ]
        .filter(Boolean)
        .join('\n');
    case 'Python':
      return [
        ...headed('# On SparkSession.builder', spark, ([key, value]) => `.config(${python(key)}, ${python(value)})`),
        ...headed('# On the reader or writer', [...hudi, ...options], option),
        ...table.map((setting) => `spark.sql(${python(alter(setting))})`),
      ].join('\n');
    case 'SQL':
      return [
        ...[...spark.filter((setting) => !atLaunch(setting)), ...hudi].map(
          ([key, value]) => `SET ${key}=${/[;\n]/.test(value) ? `\`${value.replaceAll('`', '``')}\`` : value};`,
        ),
        ...table.map((setting) => `${alter(setting)};`),
        ...options.map((setting) => `-- An option of the reader or writer: ${option(setting)}`),
        ...spark.filter(atLaunch).map((setting) => `-- Only at launch: ${conf(setting).replaceAll('\n', ' ')}`),
      ].join('\n');
  }
}

const headed = (heading: string, settings: Setting[], line: (setting: Setting) => string) =>
  settings.length > 0 ? [heading, ...settings.map(line)] : [];

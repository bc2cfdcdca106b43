import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const PROJECT = resolve(import.meta.dirname, '../../..');

const STARTUP_MS = 240_000;

interface Service {
  url: string;
  /** The one folder that it may read. */
  root: string;
  /** What it printed as it started. */
  output: string;
  stop: () => Promise<void>;
}

/** Starts the packaged program on a free port, with an embedded Postgres of its own. */
export async function startService(...args: string[]): Promise<Service> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'lakedoctor-browser-')));
  // Under root, Postgres runs as another user, who must be able to reach its data.
  chmodSync(folder, 0o755);
  const root = join(folder, 'lake');
  mkdirSync(root);
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java';
  const classPath = process.env.SERVICE_CLASSPATH ?? join(PROJECT, 'cli/target/lib/*');
  const inherited = Object.entries(process.env).filter(([name]) => !/^(LAKEDOCTOR|SPRING)_/.test(name));
  const child = spawn(
    java,
    ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', classPath, 'dev.lakedoctor.cli.Main']
      .concat(args)
      .concat('--port', '0', '--data-dir', join(folder, 'data')),
    { env: { ...Object.fromEntries(inherited), LAKEDOCTOR_STORAGE_ROOTS: root }, stdio: ['ignore', 'pipe', 'pipe'] },
  );
  const closed = once(child, 'close');
  const stop = async () => {
    child.kill();
    await closed;
    rmSync(folder, { recursive: true, force: true });
  };

  let output = '';
  try {
    const url = await new Promise<string>((ready, fail) => {
      const failed = () => fail(new Error(`The service did not start. Has \`mvn package\` run?\n${output}`));
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          output += String(chunk);
          const found = /is ready at (\S+)\s/.exec(output)?.[1];
          if (found) ready(found);
        });
      }
      closed.then(failed, fail);
      setTimeout(failed, STARTUP_MS).unref();
    });
    return { url, root, output, stop };
  } catch (failure) {
    await stop();
    throw failure;
  }
}

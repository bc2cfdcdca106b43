import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startGlue } from './glue';
import { startService } from './service';

/** Two services for all tests: one started as a new user would start it, and one that asks for a token. */
export default async function setup() {
  const token = randomBytes(24).toString('hex');
  const tables = join(tmpdir(), `lakedoctor-glue-${randomBytes(8).toString('hex')}.json`);
  const glue = await startGlue(tables);
  const starting = [
    startService('demo', ...glue.args),
    startService('serve', '--set', `lakedoctor.admin-token=${token}`),
  ] as const;
  const stop = async () => {
    await Promise.allSettled(starting.map(async (service) => (await service).stop()));
    glue.stop();
    rmSync(tables, { force: true });
  };
  try {
    const [open, guarded] = await Promise.all(starting);
    Object.assign(process.env, {
      SERVICE_URL: open.url,
      SERVICE_ROOT: open.root,
      SERVICE_OUTPUT: open.output,
      GUARDED_URL: guarded.url,
      GUARDED_TOKEN: token,
      GLUE_TABLES: tables,
    });
  } catch (failure) {
    await stop();
    throw failure;
  }
  return stop;
}

import { randomBytes } from 'node:crypto';
import { startService } from './service';

/** Two services for all tests: one started as a new user would start it, and one that asks for a token. */
export default async function setup() {
  const token = randomBytes(24).toString('hex');
  const starting = [startService('demo'), startService('serve', '--set', `lakedoctor.admin-token=${token}`)] as const;
  const stop = () => Promise.allSettled(starting.map(async (service) => (await service).stop()));
  try {
    const [open, guarded] = await Promise.all(starting);
    Object.assign(process.env, {
      SERVICE_URL: open.url,
      SERVICE_ROOT: open.root,
      SERVICE_OUTPUT: open.output,
      GUARDED_URL: guarded.url,
      GUARDED_TOKEN: token,
    });
  } catch (failure) {
    await stop();
    throw failure;
  }
  return stop;
}

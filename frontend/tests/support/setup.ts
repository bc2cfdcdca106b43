import { startService } from './service';

/** One service for all tests, started as a new user would start it. */
export default async function setup() {
  const { url, root, output, stop } = await startService('demo');
  Object.assign(process.env, { SERVICE_URL: url, SERVICE_ROOT: root, SERVICE_OUTPUT: output });
  return stop;
}

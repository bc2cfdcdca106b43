import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** As much of Glue's API as the service needs. It serves the tables in a file, which a test may rewrite. */
export async function startGlue(tablesFile: string) {
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const { Name } = JSON.parse(body) as { Name?: string };
      const TableList = JSON.parse(readFileSync(tablesFile, 'utf8')) as { Name: string }[];
      const Table = TableList.find((table) => table.Name === Name);
      response.statusCode = Name && !Table ? 400 : 200;
      response.end(JSON.stringify(Name && !Table ? { __type: 'EntityNotFoundException' } : { Table, TableList }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const uri = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}`;
  const settings = { type: 'glue', uri, region: 'us-east-1', 'access-key-id': 'test', 'secret-access-key': 'not-real' };
  return {
    /** What gives a service this catalog, under the name prod. */
    args: Object.entries(settings).flatMap(([key, value]) => ['--set', `lakedoctor.catalogs.prod.${key}=${value}`]),
    stop: () => server.close(),
  };
}

// Makes running software look like a site some way off, and keeps its pages from asking outside hosts for anything.
import { once } from 'node:events';
import { chmod, mkdir } from 'node:fs/promises';
import { createServer, request as send, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { chooseSoftware } from './index';
import { HOST } from './processes';
import type { ListedPage, Run } from './types';

const DELAY_MS = 50;
/** The software's small servers say nothing of how long a file may be kept. A real web server does. */
const STATIC_FILE = /^[^?]*\.(css|js|woff2?|ttf|png|jpe?g|gif|svg|webp)(\?|$)/;
const OWN_HOST_ONLY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'";

export interface DistantPage extends ListedPage {
  software: string;
  url: string;
}

/** Starts the software, and gives each of its pages once, whatever their languages. */
export async function startDistant(run: Run, names: string[]): Promise<{ pages: DistantPage[]; hosts: string[] }> {
  const [pages, hosts]: [DistantPage[], string[]] = [[], []];
  // Some software runs as another user.
  await chmod(run.scratch, 0o711);
  for (const { name, start, pages: listed } of chooseSoftware(names)) {
    const scratch = `${run.scratch}/${name}`;
    await mkdir(scratch);
    const host = `${HOST}:${await delayed(run, await start({ ...run, scratch }))}`;
    hosts.push(host);
    for (const page of new Map(listed.map((one) => [one.path, one])).values())
      pages.push({ ...page, software: name, url: `http://${host}${page.path}` });
  }
  return { pages, hosts };
}

/** A reverse proxy that holds each request back. It puts its own port wherever the software names its address. */
async function delayed(run: Run, port: number): Promise<number> {
  const ownAddress = new RegExp(`(${HOST}(?::|%3A))${port}`, 'g');
  const server = createServer(({ url: path, method, headers: given }, response) => {
    const moved = (text: string): string => text.replace(ownAddress, `$1${(server.address() as AddressInfo).port}`);
    const relay = async (): Promise<void> => {
      await sleep(DELAY_MS);
      const headers = { ...given, host: `${HOST}:${port}`, 'accept-encoding': 'identity', 'content-length': '0' };
      const [answer] = (await once(send({ host: HOST, port, path, method, headers }).end(), 'response')) as [
        IncomingMessage,
      ];
      const {
        'content-length': _length,
        'transfer-encoding': _chunked,
        connection: _connection,
        location,
        ...kept
      } = answer.headers;
      const body = await buffer(answer);
      response.writeHead(answer.statusCode!, {
        ...(STATIC_FILE.test(path!) && { 'cache-control': 'max-age=3600' }),
        ...kept,
        ...(location && { location: moved(location) }),
        'content-security-policy': OWN_HOST_ONLY,
      });
      response.end(
        /text|json|script/.test(kept['content-type'] ?? '')
          ? Buffer.from(moved(body.toString('latin1')), 'latin1')
          : body,
      );
    };
    relay().catch(() => response.destroy());
  }).listen(0, HOST);
  await once(server, 'listening');
  run.atEnd(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

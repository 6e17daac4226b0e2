import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A string is served as a UTF-8 HTML page. */
export type Route = string | ((request: IncomingMessage, response: ServerResponse) => unknown);

export interface FixtureServer {
  origin: string;
  /** With the port, as an allow-list wants it. */
  host: string;
  port: number;
  requests: { url: string; headers: IncomingHttpHeaders }[];
  /** Counts connections that never got as far as a request, too. */
  connections(): number;
  close(): Promise<void>;
}

/** Serves routes by path on loopback; `*` takes any other path. Routes added to the object later are served too. */
export async function startFixtureServer(routes: Record<string, Route> = {}): Promise<FixtureServer> {
  const requests: FixtureServer['requests'] = [];
  let connections = 0;
  const server = createServer((request, response) => {
    const { url = '/', headers } = request;
    requests.push({ url, headers });
    const route = routes[url.split('?')[0]] ?? routes['*'];
    if (typeof route === 'function') return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(route ?? '<h1>Not found</h1>');
  });
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    origin: `http://127.0.0.1:${port}`,
    host: `127.0.0.1:${port}`,
    port,
    requests,
    connections: () => connections,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** A route with a fixed answer, HTML unless the headers say otherwise. */
export function answer(status: number, body: string | Uint8Array = '', headers: Record<string, string> = {}): Route {
  return (_, response) =>
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
}

import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import next from 'next';
import { hasAccounts } from '@/lib/auth/accounts';
import { CLIENT_HEADER, PATH_HEADER } from '@/lib/auth/headers';
import { connect, explainFault } from '@/lib/db';
import { ERROR_STATUS, isUserError, UserError } from '@/lib/errors';
import { settings } from '@/lib/settings';
import { finishMigrations } from '@/lib/store/finish-migrations';
import { createLog } from '@/workers/log';
import { runChild } from './child';
import { clientOf, isTrusted, proxiesOf } from './client-address';
import { refusal } from './gate';
import { checkOwner } from './owner';

const UPLOAD_TIMEOUT_MS = 3600_000;
const DRAIN_MS = 2000;
const SAFETY_HEADERS = new Map([
  [
    'content-security-policy',
    `default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'`,
  ],
  ['x-content-type-options', 'nosniff'],
  ['referrer-policy', 'same-origin'],
]);

await runChild(async () => {
  const { root, host, port, publicUrl } = settings();
  const db = connect();
  await finishMigrations(db);
  await checkOwner(db);
  const log = createLog('web');
  const app = next({ dir: root });
  await app.prepare();
  const handle = app.getRequestHandler();
  const proxies = proxiesOf(settings());
  let signInIsOn = false;
  let warnedOfProxy = false;

  async function serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { method = 'GET', headers, socket } = request;
    const address = socket.remoteAddress ?? '';
    const start = performance.now();
    response.setHeaders(SAFETY_HEADERS).once('finish', () => {
      const path = request.url?.replace(/\?.*|(?<=^\/join\/).*/, '');
      log.debug({ method, path, status: response.statusCode, ms: Math.round(performance.now() - start) }, 'request');
    });
    // The last owner cannot be removed, so sign-in never goes off again.
    signInIsOn ||= await hasAccounts(db);
    const reason = refusal({ method, headers, address }, signInIsOn, publicUrl);
    if (reason) return refuse(response, 403, reason);
    if (!warnedOfProxy && 'x-forwarded-for' in headers && !isTrusted(address, proxies)) {
      warnedOfProxy = true;
      log.warn(`Ignoring X-Forwarded-For from ${address}. If that is your proxy, add it to PAGEKIN_TRUSTED_PROXIES.`);
    }
    headers[CLIENT_HEADER] = clientOf({ address, headers }, proxies);
    headers[PATH_HEADER] = request.url;
    await handle(request, response);
  }

  const server = http.createServer({ requestTimeout: UPLOAD_TIMEOUT_MS }, (request, response) => {
    serve(request, response).catch((err: unknown) => {
      const error = explainFault(err);
      log[isUserError(error) ? 'info' : 'error']({ err }, 'request failed');
      if (response.headersSent) response.destroy();
      else if (isUserError(error)) refuse(response, ERROR_STATUS[error.kind], error.message);
      else refuse(response, 500, 'Pagekin ran into a fault of its own. The server’s log says more.');
    });
  });
  await once(server.listen(port, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const problem =
      cause.code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port} (${cause.code}).`;
    throw new UserError('unavailable', problem, { cause });
  });
  return {
    port: (server.address() as AddressInfo).port,
    stop: async () => void (await Promise.race([once(server.close(), 'close'), sleep(DRAIN_MS)])),
  };
});

function refuse(response: http.ServerResponse, status: number, detail: string): void {
  const body = JSON.stringify({ type: 'about:blank', title: http.STATUS_CODES[status], status, detail });
  response.writeHead(status, { 'content-type': 'application/problem+json' }).end(body);
}

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';

export async function startSelfSignedServer() {
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 -keyout -';
  const pem = execFileSync('openssl', request.split(' '), { stdio: 'pipe', encoding: 'utf8' });
  const server = createServer({ key: pem, cert: pem }, (_, response) => response.end('Secure'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    certificate: pem.slice(pem.indexOf('-----BEGIN CERTIFICATE')),
    close: () => server.close().closeAllConnections(),
  };
}

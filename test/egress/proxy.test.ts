import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { startProxy } from '@/lib/egress';

test('a tunnel counts its bytes, and ends with the proxy though the site keeps sending', async () => {
  let open = 0;
  const site = createServer({ allowHalfOpen: true }, (socket) => {
    const drip = setInterval(() => socket.write('x'.repeat(1000)), 5);
    open++;
    socket.on('error', () => {}).on('close', () => (clearInterval(drip), open--));
  });
  onTestFinished(() => void site.close());
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(site.address() as AddressInfo).port}`;
  const proxy = await startProxy({ allowHosts: [host], allowCommand: String });

  connect(proxy.port, proxy.host)
    .on('error', () => {})
    .resume()
    .write(`CONNECT ${host} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  await expect.poll(proxy.bytesReceived, { timeout: 30_000 }).toBeGreaterThan(5000);
  await proxy.close();
  await expect.poll(() => open, { timeout: 30_000 }).toBe(0);
});

// Servers as they really are: with TLS from a private authority, HTTP/2, sloppy heads, and two addresses.
import { execFileSync, spawn } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createSecureServer } from 'node:http2';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { Worker } from 'node:worker_threads';
import { brotliCompressSync } from 'node:zlib';
import pLimit from 'p-limit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GuardedClient, guardedFetch } from '@/lib/egress';
import { range } from '@/lib/learn';
import { makeCertificates } from '../support/certificates';
import { answer, startFixtureServer } from '../support/fixture-server';
import { pagekin, scratchDir } from '../support/pagekin';
import { findProgram, freePort, until } from '../support/processes';
import { sampleHtml } from '../support/sample-site';

const certificates = makeCertificates();
const RULES = 'User-agent: *\nDisallow: /private\n';
const PAGE = sampleHtml('article');

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

/** The outcomes of an open page and a forbidden one on each site, as a list gives them. */
async function outcomes(origins, render, env, others = []) {
  const urls = origins.flatMap((origin) => [`${origin}/open`, `${origin}/private`]);
  const allowed = [...origins, ...others].flatMap((origin) => ['--allow-host', new URL(origin).host]);
  const { lines, stderr } = await pagekin(
    ['predict', '--from', '-', '--no-store', '--render', render, '--json', ...allowed],
    env,
    urls.join('\n'),
  );
  expect(lines, stderr).toHaveLength(urls.length);
  return lines;
}

/** Node reads the variable, and Chromium on Linux the user's NSS database. */
function trusting({ rootFile } = certificates) {
  const home = scratchDir();
  const database = path.join(home, '.pki/nssdb');
  fs.mkdirSync(database, { recursive: true });
  execFileSync('certutil', ['-d', `sql:${database}`, '-N', '--empty-password']);
  execFileSync('certutil', ['-d', `sql:${database}`, '-A', '-t', 'C,,', '-n', 'private', '-i', rootFile]);
  return { HOME: home, NODE_EXTRA_CA_CERTS: rootFile };
}

const http2Site = (cert, asked = []) =>
  listen(
    createSecureServer({ key: certificates.key, cert }, ({ url }, response) => {
      asked.push(url);
      response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'br' });
      response.end(brotliCompressSync(url === '/robots.txt' ? RULES : PAGE));
    }),
  );

const SLOPPY = [
  `HTTP/1.1 200 OK\r\nContent-Security-Policy: ${'x'.repeat(40_000)}\r\n`,
  'HTTP/1.1 200 OK\r\nBad Name: 1\r\nSet-Cookie: a=\x01\r\n',
  'HTTP/1.1 200 OK\n',
  'HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n',
  'HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Type : text/html\r\n',
];
const sloppy = (head) => (socket) =>
  socket
    .on('error', () => {})
    .on('data', (request) => {
      const body = String(request).includes('robots.txt') ? RULES : PAGE;
      const end = head.endsWith('\r\n') ? '\r\n' : '\n';
      socket.write(`${head}Content-Type: text/html${end}Content-Length: ${Buffer.byteLength(body)}${end}${end}${body}`);
    });

describe.skipIf(!findProgram('certutil')).each(['always', 'never'])('with --render %s', (render) => {
  test('HTTP/2 alone, and heads that only browsers take, are read', async () => {
    const { key, cert } = certificates;
    const origins = [`https://${await http2Site(cert)}`];
    for (const head of SLOPPY)
      origins.push(
        `http://${await listen(net.createServer(sloppy(head)))}`,
        `https://${await listen(tls.createServer({ key, cert }, sloppy(head)))}`,
      );
    const lines = await outcomes(origins, render, trusting());
    expect(lines.map(({ outcome, message }) => (outcome === 'robots' ? outcome : (message ?? outcome)))).toEqual(
      origins.flatMap(() => ['ok', 'robots']),
    );
  });

  test('an intermediate certificate that a site leaves out is fetched, but a root never is', async () => {
    const routes = {};
    const authority = await startFixtureServer(routes);
    onTestFinished(authority.close);
    const own = makeCertificates(`${authority.origin}/issuer.der`);
    routes['/issuer.der'] = answer(200, new X509Certificate(own.intermediate).raw, {
      'content-type': 'application/pkix-cert',
    });
    const origin = `https://${await listen(tls.createServer({ key: own.key, cert: own.leaf }, sloppy('HTTP/1.1 200 OK\r\n')))}`;
    const outcomesWith = async (trusted) =>
      (await outcomes([origin], render, trusting(trusted), [authority.origin])).map(({ outcome }) => outcome);
    expect(await outcomesWith(own)).toEqual(['ok', 'robots']);
    routes['/issuer.der'] = answer(200, new X509Certificate(own.root).raw);
    expect(await outcomesWith(certificates)).toEqual(['certificate', 'certificate']);
  });

  test('where robots.txt cannot be verified, nothing is fetched, and the message says why', async () => {
    const asked = [];
    const lines = await outcomes([`https://${await http2Site(certificates.leaf, asked)}`], render, trusting());
    for (const line of lines)
      expect(line).toMatchObject({
        outcome: 'certificate',
        message: expect.stringMatching(/robots\.txt.*authority is unknown/),
      });
    expect(asked).toEqual([]);
  });
});

test.skipIf(!findProgram('nginx'))(
  'nginx ends each HTTP/2 connection after two requests, and no fetch fails',
  async () => {
    const [dir, port] = [scratchDir(), await freePort()];
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${dir};`);
    fs.writeFileSync(path.join(dir, 'pem'), certificates.cert + certificates.key);
    fs.writeFileSync(path.join(dir, 'page'), PAGE.repeat(20));
    fs.writeFileSync(
      path.join(dir, 'conf'),
      `daemon off; master_process off; pid ${dir}/pid; events {} http { access_log off; ${temporary.join(' ')}
     server { listen 127.0.0.1:${port} ssl http2; ssl_certificate ${dir}/pem; ssl_certificate_key ${dir}/pem; keepalive_requests 2; root ${dir}; } }`,
    );
    const nginx = spawn(findProgram('nginx'), ['-e', 'stderr', '-c', path.join(dir, 'conf')]);
    const client = await GuardedClient.open({ allowHosts: [`127.0.0.1:${port}`], allowCommand: String });
    const connect = tls.connect;
    const trust = vi
      .spyOn(tls, 'connect')
      .mockImplementation((options) => connect({ ...options, ca: certificates.root }));
    onTestFinished(() => (trust.mockRestore(), nginx.kill(), client.close()));
    const get = () => client.get(`https://127.0.0.1:${port}/page`, {}, (response) => response.text());
    await until(() => get().catch(() => null), 'nginx to start');
    const texts = await pLimit(3).map(range(30), get);
    expect(new Set(texts)).toEqual(new Set([PAGE.repeat(20)]));
  },
);

test.skipIf(process.platform !== 'linux')(
  'a host that is slow to take a connection is reached, though its other address is dead',
  async () => {
    // While the server's thread sleeps, its full backlog drops new connections, which are tried again a second later.
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const server = new Worker(
      `const { parentPort, workerData } = require('worker_threads');
     const server = require('http').createServer((_, response) => response.end('Reached')).listen({ host: '127.0.0.1', port: 0, backlog: 1 }, () => {
       parentPort.postMessage(server.address().port); Atomics.wait(workerData, 0, 0); Atomics.wait(workerData, 0, 1, 700) })`,
      { eval: true, workerData: gate },
    );
    const [port] = await once(server, 'message');
    const fillers = [1, 2].map(() => net.connect(port, '127.0.0.1').on('error', () => {}));
    onTestFinished(async () => void (fillers.forEach((socket) => socket.destroy()), await server.terminate()));
    await Promise.all(fillers.map((socket) => once(socket, 'connect')));
    const resolve = async () => {
      Atomics.store(gate, 0, 1);
      Atomics.notify(gate, 0);
      return ['127.0.0.1', '::1'];
    };
    const options = { allowHosts: [`both.test:${port}`], allowCommand: String, resolve, maxBytes: 100 };
    expect(String(await guardedFetch(`http://both.test:${port}/`, options))).toBe('Reached');
  },
);

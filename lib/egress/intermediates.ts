// Browsers fetch an intermediate certificate that a site leaves out, from the address in its own. Node does not.
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { isIP, type Socket } from 'node:net';
import { connect, rootCertificates } from 'node:tls';
import { placeOf } from './guard';
import type { EgressProxy } from './proxy';

const LONGEST_CHAIN = 3;

/**
 * The authorities that Node trusts, and the intermediates of this site's certificate. OpenSSL accepts only a chain that
 * ends in a self-signed certificate, and none of those is added, so no more is trusted than before.
 */
export async function authoritiesFor(
  url: URL,
  proxy: EgressProxy,
  download: (url: string) => Promise<Uint8Array>,
  signal: AbortSignal,
): Promise<string[]> {
  const found: string[] = [];
  for (let last = await certificateOf(url, proxy, signal); found.length < LONGEST_CHAIN;) {
    const address = /^CA Issuers - URI:(\S+)/m.exec(last.infoAccess ?? '')?.[1];
    const issuer =
      address &&
      (await download(address)
        .then((bytes) => new X509Certificate(bytes))
        .catch(() => null));
    if (!issuer || issuer.subject === issuer.issuer || issuer.verify(issuer.publicKey)) break;
    found.push((last = issuer).toString());
  }
  // A list of authorities replaces all of Node's own.
  const extra = await readFile(process.env.NODE_EXTRA_CA_CERTS ?? '', 'utf8').catch(() => []);
  return [rootCertificates, extra, found].flat();
}

/** Nothing is sent over this connection. */
async function certificateOf(url: URL, proxy: EgressProxy, signal: AbortSignal): Promise<X509Certificate> {
  const { Client } = await import('undici');
  const client = new Client(`http://${proxy.host}:${proxy.port}`);
  const { socket } = await client.connect({ path: placeOf(url), signal } as never).finally(() => client.close());
  const servername = isIP(url.hostname.replace(/^\[|\]$/g, '')) ? undefined : url.hostname;
  const secure = connect({ socket: socket as Socket, servername, rejectUnauthorized: false });
  try {
    await once(secure, 'secureConnect', { signal });
    return secure.getPeerX509Certificate()!;
  } finally {
    secure.destroy();
  }
}

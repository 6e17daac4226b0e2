// Serves a site that was saved in a repository, as a static host would.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { HOST } from '../testbed/processes';
import type { Run } from '../testbed/types';

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

/** Answers a path with its query. `origin` is the one that was asked. */
export type Answer = (address: string, origin: string) => Promise<Reply> | Reply;

// prettier-ignore
const TYPES: Record<string, string> = {
  html: 'text/html', htm: 'text/html', css: 'text/css', js: 'text/javascript', mjs: 'text/javascript', json: 'application/json',
  xml: 'application/xml', txt: 'text/plain', svg: 'image/svg+xml', png: 'image/png', jpg: 'image/jpeg', jpeg: 'image/jpeg',
  gif: 'image/gif', webp: 'image/webp', pdf: 'application/pdf',
};
export const NOT_FOUND: Reply = {
  status: 404,
  headers: { 'content-type': 'text/html' },
  body: '<title>404 Not Found</title><h1>Not Found</h1>',
};

export async function serve(run: Run, answer: Answer): Promise<number> {
  const server = createServer(({ url, headers: { host } }, response) => {
    Promise.resolve()
      .then(() => answer(url!, `http://${host}`))
      // A path that cannot be decoded is missing like any other.
      .catch(() => NOT_FOUND)
      .then(({ status, headers, body }) => response.writeHead(status, headers).end(body), console.error);
  });
  await new Promise<void>((listening) => server.listen(0, HOST, listening));
  run.atEnd(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** Its pages name it by `origins`, which become the server's own. It obeys a `_redirects` file. */
export function savedSite(root: string, { origins, base = '/' }: { origins: string[]; base?: string }): Answer {
  const rules = fs.existsSync(path.join(root, '_redirects'))
    ? fs.readFileSync(path.join(root, '_redirects'), 'utf8')
    : '';
  const redirects = [...rules.matchAll(/^(\/\S*)\s+(\S+)(?:\s+(30\d))?/gm)];
  const hosts = [...new Set(origins.map((origin) => origin.replace(/^(https?:)?\/\//, '').replaceAll('.', '\\.')))];
  const named = new RegExp(String.raw`(?:https?:)?(?://|\\/\\/)(?:${hosts.join('|') || '$^'})(?![\w.-])`, 'g');
  const isFile = (file: string): boolean => fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  return (address, origin) => {
    const [pathname, query = ''] = address.split(/(?=\?)/);
    for (const [, from, to, status = '302'] of redirects) {
      const rest =
        from.endsWith('*') && pathname.startsWith(from.slice(0, -1)) ? pathname.slice(from.length - 1) : null;
      if (from === pathname || rest !== null)
        return {
          status: Number(status),
          headers: { location: to.replace(':splat', rest ?? '').replace(named, origin) },
        };
    }
    if (!pathname.startsWith(base)) return NOT_FOUND;
    const wanted = path.join(root, path.normalize(`/${decodeURIComponent(pathname.slice(base.length))}`));
    const file = [wanted, `${wanted}.html`, path.join(wanted, 'index.html')].find(isFile);
    if (!file) return NOT_FOUND;
    if (file === path.join(wanted, 'index.html') && !pathname.endsWith('/'))
      return { status: 301, headers: { location: `${pathname}/${query}` } };
    const bytes = fs.readFileSync(file);
    const type =
      TYPES[path.extname(file).slice(1).toLowerCase()] ??
      (/^\s*<(!doctype|html)/i.test(bytes.toString('latin1', 0, 50)) ? 'text/html' : 'application/octet-stream');
    const isText = /^text|json|xml$/.test(type);
    const charset = isText && isUtf8(bytes) ? '; charset=utf-8' : '';
    return {
      status: 200,
      headers: { 'content-type': type + charset },
      body: isText ? Buffer.from(bytes.toString('latin1').replace(named, origin), 'latin1') : bytes,
    };
  };
}

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { scratchDir } from './pagekin';

/** A private authority, an intermediate one, and a certificate from that for 127.0.0.1. `cert` holds the last two. */
export function makeCertificates(issuerUrl?: string) {
  const dir = scratchDir();
  const make = (name, issuer, ...extensions) =>
    execFileSync(
      'openssl',
      [
        ...`req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name}`.split(' '),
        ...['-keyout', `${name}.key`, '-out', `${name}.pem`],
        ...(issuer ? ['-CA', `${issuer}.pem`, '-CAkey', `${issuer}.key`] : []),
        ...extensions.flatMap((extension) => ['-addext', extension]),
      ],
      { cwd: dir, stdio: 'pipe' },
    );
  make('root');
  make('intermediate', 'root');
  make(
    'leaf',
    'intermediate',
    'subjectAltName=IP:127.0.0.1',
    'basicConstraints=CA:FALSE',
    ...(issuerUrl ? [`authorityInfoAccess=caIssuers;URI:${issuerUrl}`] : []),
  );
  const read = (name) => fs.readFileSync(path.join(dir, name), 'utf8');
  const leaf = read('leaf.pem');
  return {
    rootFile: path.join(dir, 'root.pem'),
    root: read('root.pem'),
    key: read('leaf.key'),
    leaf,
    intermediate: read('intermediate.pem'),
    cert: leaf + read('intermediate.pem'),
  };
}

// Encrypts secrets for the database, with a key that is kept outside it.
import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '@/lib/errors';
import { settings } from '@/lib/settings';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** `purpose` is not stored. The result opens only under the same one. */
export function seal(value: unknown, purpose: string): Uint8Array<ArrayBuffer> {
  const nonce = randomBytes(NONCE_BYTES);
  if (!settings().secretKey) makeKeyFile();
  const cipher = createCipheriv(CIPHER, key(), nonce).setAAD(Buffer.from(purpose));
  const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), text]);
}

/** Undefined where it was sealed with another key. */
export function unseal(sealed: Uint8Array, purpose: string): unknown {
  try {
    const decipher = createDecipheriv(CIPHER, key(), sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(purpose)).setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const text = Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return JSON.parse(text.toString());
  } catch {
    return undefined;
  }
}

/** Equal for processes with the same key, and null for one that has none yet. */
export function keyPrint(): string | null {
  if (!settings().secretKey && !fs.existsSync(keyFile())) return null;
  return createHmac('sha256', key()).update('key print').digest('base64url').slice(0, 16);
}

/** The secret is long and random, so a fast hash is enough to make a key of it. */
function key(): Buffer {
  const secret = settings().secretKey ?? fs.readFileSync(keyFile(), 'utf8');
  return createHash('sha256').update(secret.trim()).digest();
}

function keyFile(): string {
  return path.join(settings().data, 'secret.key');
}

/** A link is made whole or not at all, so processes that race here all end up with one key. */
function makeKeyFile(): void {
  if (fs.existsSync(keyFile())) return;
  const draft = `${keyFile()}.${randomUUID()}`;
  try {
    fs.mkdirSync(settings().data, { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
    fs.linkSync(draft, keyFile());
  } catch (cause) {
    if (fs.existsSync(keyFile())) return;
    const message = `Access cannot be encrypted, because ${keyFile()} cannot be written. Set PAGEKIN_SECRET_KEY.`;
    throw new UserError('unavailable', message, { cause });
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

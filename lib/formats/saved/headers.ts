export type Headers = Map<string, string>;

/** Reads the `Name: value` lines of MIME, HTTP and WARC. Names come back in lower case, and the first of each counts. */
export function parseHeaders(text: string): Headers {
  const headers: Headers = new Map();
  for (const [, name, value] of text.replace(/\r?\n[ \t]+/g, ' ').matchAll(/^([\w-]+):(.*)$/gm)) {
    if (!headers.has(name.toLowerCase())) headers.set(name.toLowerCase(), value.replace(/\p{Cc}/gu, ' ').trim());
  }
  return headers;
}

/** Splits a message at its first empty line. */
export function splitMessage(message: Buffer): { head: string; body: Buffer } {
  const endWithin = (bytes: number): RegExpExecArray | null => /\r?\n\r?\n/.exec(message.toString('latin1', 0, bytes));
  const end = endWithin(4096) ?? endWithin(262_144);
  if (!end) return { head: message.toString('utf8', 0, 262_144), body: Buffer.alloc(0) };
  return { head: message.toString('utf8', 0, end.index), body: message.subarray(end.index + end[0].length) };
}

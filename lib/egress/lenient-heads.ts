import type { Socket } from 'node:net';

/** Chromium's limit on the head of an answer. Node's own is 16 KiB. */
export const HEAD_BYTES = 256 * 1024;

const REQUEST_LINE = /^[A-Z]+ \S+ HTTP\/1\.1\r\n/;
const FIELD = /^[\w!#$%&'*+.^`|~-]+:/;

/**
 * Node's parsers refuse answers that browsers take, such as one with bare line feeds or a space in a header's name.
 * This mends the head of each answer on the socket, before a parser sees it.
 */
export function mendHeads(socket: Socket): Socket {
  const [write, push] = [socket.write.bind(socket) as (...all: unknown[]) => boolean, socket.push.bind(socket)];
  /** What has come of a head, or null within a body. */
  let begun: string | null = null;

  socket.write = (data: string | Uint8Array, ...rest: unknown[]) => {
    if (typeof data === 'string' && REQUEST_LINE.test(data)) begun = '';
    return write(data, ...rest);
  };
  socket.push = (chunk: Buffer | null): boolean => {
    if (begun === null || chunk === null) return push(chunk);
    const text = (begun + chunk.toString('latin1')).trimStart();
    const end = /\r?\n\r?\n/.exec(text);
    begun = end || text.length > HEAD_BYTES ? null : text;
    if (!end) return begun !== null || push(Buffer.from(text, 'latin1'));
    const wantsMore = push(Buffer.from(mended(text.slice(0, end.index)), 'latin1'));
    // Another head follows one such as "103 Early Hints".
    if (/^\S+ 10[023]/.test(text)) begun = '';
    const rest = text.slice(end.index + end[0].length);
    return rest ? socket.push(Buffer.from(rest, 'latin1')) : wantsMore;
  };
  return socket;
}

function mended(head: string): string {
  const [status, ...lines] = head
    .replace(/\r?\n[ \t]+/g, ' ')
    .split(/\r?\n/)
    .map((line) => line.replace(/[^\t\x20-\x7e\x80-\xff]/g, ' '));
  const fields = [...new Set(lines.map((line) => line.replace(/^(\S+)[ \t]+:/, '$1:')))].filter((line) =>
    FIELD.test(line),
  );
  const isChunked = fields.some((line) => /^transfer-encoding:.*chunked/i.test(line));
  return [status, ...fields.filter((line) => !(isChunked && /^content-length:/i.test(line))), '', ''].join('\r\n');
}

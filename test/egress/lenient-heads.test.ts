import { Duplex } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mendHeads } from '@/lib/egress/lenient-heads';

const FIELDS = ['A: 1', 'B : 2', 'Bad Name: 3', 'C: \x01', 'D: caf\xe9', 'E: 1\r\n folded'];
const head = fc
  .tuple(fc.boolean(), fc.subarray(FIELDS), fc.constantFrom('\r\n', '\n'))
  .map(
    ([hints, fields, end]) =>
      `${hints ? `HTTP/1.1 103 Early Hints${end}${end}` : ''}${['HTTP/1.1 200 OK', ...fields].join(end)}${end}${end}`,
  );
const body = fc.string({
  unit: fc.constantFrom('a', ' ', '\r', '\n', '\r\n\r\n', '\xff', '\0', 'HTTP/1.1 100 ', 'Bad Name: 1'),
});

/** What a parser gets of each answer on one connection. */
function through(answers) {
  const socket = mendHeads(new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() }));
  return answers.map((chunks) => {
    socket.write('GET / HTTP/1.1\r\n\r\n');
    for (const chunk of chunks) socket.push(Buffer.from(chunk, 'latin1'));
    return socket.read().toString('latin1');
  });
}

test('however answers are split, their heads are mended alike and their bodies are unchanged', () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(head, body, fc.array(fc.nat(200))), { minLength: 1 }), (answers) => {
      const split = answers.map(([start, rest, cuts]) =>
        [0, ...cuts.sort((a, b) => a - b)]
          .map((from, at, all) => (start + rest).slice(from, all[at + 1]))
          .filter(Boolean),
      );
      const heads = through(answers.map(([start]) => [start]));
      for (const mended of heads) expect(mended).toMatch(/^(HTTP\/1\.1 .+\r\n(\w+:[ -~\xe9]+\r\n)*\r\n)+$/);
      expect(through(split)).toEqual(answers.map(([, rest], at) => heads[at] + rest));
    }),
    { seed: 1, numRuns: 300 },
  ));

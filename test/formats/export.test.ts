import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvLine, restoreCell } from '@/lib/formats/export';

test('csvLine quotes text, defuses formulas and leaves numbers alone', () => {
  expect(csvLine(['a', 'b,"c"', '=1+1', ' @x', "'tis", -2, true, null])).toBe(
    `a,"b,""c""",'=1+1,' @x,'tis,-2,true,\r\n`,
  );
});

test('any text comes back as it was, and never starts a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...`'"=+-@,; \t\r\na`) });
  fc.assert(
    fc.property(text, (cell) => {
      const [[written]] = Papa.parse<string[]>(csvLine([cell, 'end']), { delimiter: ',', newline: '\r\n' }).data;
      expect(written).not.toMatch(/^\s*[=+\-@]/);
      expect(restoreCell(written)).toBe(cell);
    }),
    { seed: 1, numRuns: 500 },
  );
});

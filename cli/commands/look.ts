// Commands that look at pages with no database.
import { PAPER_DEFAULTS, type Grid } from '@/lib/analyse/types';
import { extractedPage } from '@/lib/answer/lines';
import type { Answered, Wanted } from '@/lib/answer/types';
import { UserError } from '@/lib/errors';
import { CSV_BOM } from '@/lib/formats/export';
import { recordLines, RECORDS_HEADER } from '@/lib/formats/records';
import type { Block, PageRecord, SegmentOptions } from '@/lib/segment/types';
import { NOTES, type Note } from '@/lib/snapshot/outcome';
import { answerInputs } from '../answer-inputs';
import { COLUMNS } from '../columns';
import { note, table, write } from '../output';
import type { Columns } from '../parquet';
import { CUTS, noteOutcome, openResults, type ResultLine, type Results } from '../results';
import { batchOf, type BatchFlags } from './batch';

const LEVELS = ' ▁▂▃▄▅▆▇█';
const TITLE_CHARS = 60;
const NO_LISTING = 'No listing was found on this page.';
/** With these, what is printed is not the whole of the page that was asked for. */
const MISLEADING: Note[] = [...CUTS, 'redirected-to-login', 'file-cut', 'rows-missing', 'paywalled', 'built-by-script'];

type Flags = BatchFlags & { csv?: boolean };

export function describeCommand(inputs: string[], flags: Flags & { grid?: Grid }): Promise<void> {
  const { grid = PAPER_DEFAULTS.grid } = flags;
  return printEach(inputs, flags, { anglogram: grid }, ({ anglogram = {} }) => {
    const rows = Object.entries(anglogram).flatMap(([tag, counts]) => {
      const most = Math.max(...counts);
      const bars = counts.map((count) => LEVELS[Math.ceil((8 * count) / most)]).join('');
      return most > 0 ? [[`  ${tag}`, counts.reduce((sum, count) => sum + count) / 2, `|${bars}|`]] : [];
    });
    const lines =
      rows.length > 0
        ? table([['  tag', 'triangles', '0°'.padEnd(34) + '180°'], ...rows])
        : ['  No feature tag has three points that make a triangle.'];
    return [{ grid, anglogram }, lines];
  });
}

export function segmentCommand(inputs: string[], flags: Flags & SegmentOptions): Promise<void> {
  const { method, granularity } = flags;
  return printEach(inputs, flags, { blocks: { method, granularity } }, (answered) => {
    const { blocks } = answered.blocks!;
    const depthOf = ({ parent }: Block): number => (parent === null ? 1 : 1 + depthOf(blocks[parent]));
    const rows = blocks.map((block) => [
      '  '.repeat(depthOf(block)) + block.role,
      `${Math.round(block.width)}×${Math.round(block.height)} at ${Math.round(block.x)},${Math.round(block.y)}`,
      block.text.slice(0, 50),
    ]);
    return [answered.blocks!, table(rows)];
  });
}

export function extractCommand(
  inputs: string[],
  flags: Flags & { markdown?: boolean; pictures?: boolean },
): Promise<void> {
  const show = (answered: Answered): Shown => {
    const { boxes: _boxes, ...fields } = extractedPage(answered);
    return [fields, ['', flags.markdown || flags.pictures ? fields.markdown : fields.text, '']];
  };
  return printEach(inputs, flags, { content: { pictures: flags.pictures } }, show, COLUMNS.extract);
}

export async function recordsCommand(inputs: string[], flags: Flags): Promise<void> {
  if (flags.csv && (flags.json || flags.output))
    throw new UserError('invalid', `--csv cannot be used with ${flags.json ? '--json' : '--output'}.`);
  const show = ({ records, answer: { pageType, rendered } }: Answered): Shown => [
    { pageType, rendered, records },
    linesOf(records!),
  ];
  return printEach(inputs, flags, { records: true }, show, COLUMNS.records);
}

/** A column that is empty throughout is left out. */
function linesOf(records: PageRecord[]): string[] {
  if (records.length === 0) return [`  ${NO_LISTING}`];
  const columns = (['price', 'date', 'url'] as const).filter((column) => records.some((record) => record[column]));
  return table([
    ['  title', ...columns],
    ...records.map((record) => [
      `  ${[...(record.title ?? record.text)].slice(0, TITLE_CHARS).join('')}`,
      ...columns.map((column) => record[column] ?? ''),
    ]),
  ]);
}

/** A good page's fields for JSON, and its lines for a person. */
type Shown = [object, string[]];

async function printEach(
  given: string[],
  flags: Flags,
  wanted: Wanted,
  show: (answered: Answered) => Shown,
  columns?: Columns,
): Promise<void> {
  const { inputs, options, access, run } = await batchOf(given, flags, {}, wanted);
  const { unordered, json, csv } = flags;
  const results = csv ? csvResults() : await openResults(flags, { ...run, columns });
  for await (const { result, position, ...place } of answerInputs(
    inputs,
    { ...options, access, unordered },
    () => wanted,
    results,
  )) {
    const { input } = place;
    const start = { ...place, position: unordered ? position : undefined, outcome: result.outcome };
    if (result.outcome !== 'ok') {
      const line = { ...start, message: result.message };
      await results.add(line, () => [input, `  ${result.outcome}: ${result.message}`]);
      continue;
    }
    const { notes } = result.answer;
    const told = notes.filter((name) => ((json ?? flags.output) ? CUTS : MISLEADING).includes(name));
    for (const name of told) note(`${input}: ${NOTES[name]}`);
    const [fields, lines] = show(result);
    const line = { ...start, finalUrl: result.finalUrl, notes, ...fields };
    await results.add(line, () => [input, ...lines]);
  }
  await results.finish();
}

function csvResults(): Results {
  let header = CSV_BOM + RECORDS_HEADER;
  return {
    has: () => false,
    async add(line: ResultLine & { records?: PageRecord[]; message?: string }) {
      const { input, records = [], message = NO_LISTING } = line;
      noteOutcome(line);
      if (records.length === 0) note(`${input}: ${message}`);
      await write(header + recordLines(records, input));
      header = '';
    },
    finish: async () => {},
  };
}

// Commands that look at pages with no database.
import { anglogramOf } from '@/lib/analyse';
import { extractContent } from '@/lib/analyse/content';
import { PAPER_DEFAULTS, type Grid } from '@/lib/analyse/types';
import { segment } from '@/lib/segment';
import type { Block, SegmentOptions } from '@/lib/segment/types';
import { table, type Printing } from '../output';
import { renderEach } from './render-each';

const LEVELS = ' ▁▂▃▄▅▆▇█';

export function describeCommand(inputs: string[], flags: Printing & { grid?: Grid }): Promise<void> {
  const { grid = PAPER_DEFAULTS.grid } = flags;
  return renderEach(
    inputs,
    flags,
    (snapshot) => ({ grid, anglogram: anglogramOf(snapshot, grid) }),
    ({ anglogram }) => {
      const rows = Object.entries(anglogram).flatMap(([tag, counts]) => {
        const most = Math.max(...counts);
        const bars = counts.map((count) => LEVELS[Math.ceil((8 * count) / most)]).join('');
        return most > 0 ? [[`  ${tag}`, counts.reduce((sum, count) => sum + count) / 2, `|${bars}|`]] : [];
      });
      return rows.length > 0
        ? table([['  tag', 'triangles', '0°'.padEnd(34) + '180°'], ...rows])
        : ['  No feature tag has three points that make a triangle.'];
    },
  );
}

export function segmentCommand(inputs: string[], flags: Printing & SegmentOptions): Promise<void> {
  const { method, granularity } = flags;
  const depthOf = (blocks: Block[], { parent }: Block): number =>
    parent === null ? 1 : 1 + depthOf(blocks, blocks[parent]);
  return renderEach(
    inputs,
    flags,
    (snapshot) => ({
      width: snapshot.width,
      height: snapshot.height,
      blocks: segment(snapshot, { method, granularity }),
    }),
    ({ blocks }) =>
      table(
        blocks.map((block) => [
          '  '.repeat(depthOf(blocks, block)) + block.role,
          `${Math.round(block.width)}×${Math.round(block.height)} at ${Math.round(block.x)},${Math.round(block.y)}`,
          block.text.slice(0, 50),
        ]),
      ),
  );
}

export function extractCommand(
  inputs: string[],
  flags: Printing & { markdown?: boolean; pictures?: boolean },
): Promise<void> {
  return renderEach(
    inputs,
    flags,
    (snapshot) => {
      const { title, text, markdown, genre } = extractContent(snapshot, { pictures: flags.pictures });
      return { title, genre, text, markdown };
    },
    ({ text, markdown }) => ['', flags.markdown || flags.pictures ? markdown : text, ''],
  );
}

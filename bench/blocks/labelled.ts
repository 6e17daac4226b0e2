import { readFileSync } from 'node:fs';
import type { BlockRole } from '@/lib/segment/types';
import type { Box, Snapshot } from '@/lib/snapshot';
import { readCorpus } from '../corpus';
import { areaAtoms, bcubed, charAtoms } from './bcubed';
import type { Atom, Score } from './bcubed';

export interface LabelledPage {
  site: string;
  snapshot: Snapshot;
  screenshotPath: string;
  page: Box;
  blocks: { box: Box; role: BlockRole }[];
  atoms: Atom[];
}

interface Truth {
  page: { width: number; height: number };
  blocks: { type: string; extent: Box | null; visible: boolean }[];
}

/** The other types (Logo, Image, Video, Title, Table, Comments, Author) are `other`. */
const ROLES: Record<string, BlockRole> = {
  Header: 'header',
  Menu: 'navigation',
  Content: 'main',
  Article: 'main',
  Sidebar: 'sidebar',
  Footer: 'footer',
  LinkList: 'list',
  Searchbar: 'form',
  Ad: 'advert',
};

export async function readLabelled(dataDir: string, cacheDir: string): Promise<LabelledPage[]> {
  return (await readCorpus(dataDir, 'blocks', cacheDir)).map((row) => {
    const truth = JSON.parse(readFileSync(row.truth, 'utf8')) as Truth;
    const snapshot = row.snapshot();
    const page = { x: 0, y: 0, ...truth.page };
    const blocks = truth.blocks.flatMap(({ type, extent, visible }) =>
      visible && extent ? { box: extent, role: ROLES[type] ?? 'other' } : [],
    );
    return {
      site: row.site,
      screenshotPath: row.screenshotPath,
      snapshot,
      page,
      blocks,
      atoms: charAtoms(snapshot, page),
    };
  });
}

export function scorePage({ page, blocks, atoms }: LabelledPage, found: Box[]): { chars: Score; area: Score } {
  const truth = blocks.map(({ box }) => box);
  const predicted = found.length > 0 ? found : [page];
  return {
    chars: bcubed(atoms, predicted, truth),
    area: bcubed(areaAtoms([...truth, ...predicted], page), predicted, truth),
  };
}

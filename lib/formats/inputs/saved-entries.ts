import { cleanName } from '../names';
import { isResourceFolderName } from '../saved/html';
import { NO_SAVED_PAGES } from '../saved/problems';
import type { SavedInput } from '../saved/types';
import type { ListedPage } from '../tables';
import { keysAround, locationKey } from './locations';
import type { NamedFile } from './named-files';
import type { SortedInputs } from './find-tables';
import type { Entry, Found } from './types';
import { usedResources } from './used-resources';

const UNUSED = 'It is not a page, and no saved page beside it uses it.';

/** The URL and date that a row gave to a saved page. */
export type Copy = Pick<ListedPage, 'url' | 'date'>;

interface Outcome extends SortedInputs {
  named: NamedFile[];
  /** What the archive's reader was given. */
  stored: SavedInput[];
  /** All that it found. */
  found: Found[];
  /** The part of it that no row names. */
  unclaimed: Found[];
  /** By the hash of the page's bytes. */
  copies: Map<string, Copy>;
}

/** The pages and problems that no table names, and a rejection for each input that would otherwise leave no trace. */
export async function* savedEntries(outcome: Outcome, foldersAsCategories: boolean): AsyncGenerator<Entry> {
  const { others, copies } = outcome;
  let row = 0;
  for (const item of [...withoutFalseAlarms(outcome), ...(await silentInputs(outcome))]) {
    row++;
    if (item.kind === 'problem') {
      yield { row, text: item.name, reason: item.reason, unreadable: true, httpStatus: item.httpStatus };
      continue;
    }
    const ownFolder = others.length > 1 && item.name.includes('/') ? item.name.split('/')[0] : null;
    const category = (foldersAsCategories && cleanName(item.folder ?? ownFolder ?? '')) || null;
    // A row's file may have been given twice, say unpacked and in its zip. The second copy is then the same page.
    const copy = copies.get(item.source);
    const { url, date } = copy && item.url === null ? copy : item;
    yield { row, url, file: item.name, category, site: null, date, id: null, saved: item };
  }
}

/** The keys of all folders and zips that hold a table, or a file that a row names. */
function holdersOf({ tables, named }: Outcome): Set<string> {
  const locations = [...tables, ...named.filter(({ onDisk }) => onDisk)].map(({ location }) => location);
  return new Set(locations.flatMap(keysAround));
}

/** "It holds no saved pages" is no fault of a folder or zip that held something else of use. */
function withoutFalseAlarms(outcome: Outcome): Found[] {
  const holders = holdersOf(outcome);
  return outcome.unclaimed.filter(
    (item) => !(item.kind === 'problem' && item.empty && holders.has(locationKey(item.location))),
  );
}

/** A problem for each input that gave nothing. A resource that a loose page uses has done its part, and is no row. */
async function silentInputs(outcome: Outcome): Promise<Found[]> {
  const { others, stored, found } = outcome;
  const heard = new Set([...holdersOf(outcome), ...found.flatMap(({ location }) => keysAround(location))]);
  const silent = others.filter(({ path }) => !heard.has(locationKey(path)));
  const loosePaths = new Set(stored.map(({ path }) => path));
  // A page from a WARC is replayed at its own URL, and so cannot link to a loose file.
  const loosePages = found.flatMap((item) =>
    item.kind === 'page' && item.replayUrl !== item.url && loosePaths.has(item.location) ? item.location : [],
  );
  const used = await usedResources(
    silent.filter(({ kind }) => kind === 'resource'),
    loosePages,
  );
  return silent.flatMap((input) => {
    const { kind, name, path } = input;
    if (used.has(input) || (kind === 'folder' && isResourceFolderName(name) && loosePages.length > 0)) return [];
    return { kind: 'problem', name, location: path, reason: kind === 'resource' ? UNUSED : NO_SAVED_PAGES };
  });
}

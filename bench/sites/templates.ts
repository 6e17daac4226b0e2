// Scores the template groups of the crawls that the other parts have kept.
import fs from 'node:fs';
import path from 'node:path';
import { describePage, groupByTemplate, TEMPLATE_KEYS } from '@/lib/analyse';
import { decodeSnapshot, type Snapshot } from '@/lib/snapshot';
import { adjustedRandIndex } from '../groups/rand-index';
import { figure, printHeader, printRow } from '../genres/table';

const bodyClassesOf = ({ elements }: Snapshot): string[] =>
  elements.find(({ tag }) => tag === 'BODY')?.attributes.class?.split(' ') ?? [];

/** The theme's file that WordPress chose. Its sign-in screens have none, and say `login`. */
function ofWordPress(snapshot: Snapshot): string {
  return ['blog', 'archive', 'single', 'page', 'login'].find((name) => bodyClassesOf(snapshot).includes(name))!;
}

/** Each special page and each action has code of its own. A category's page is not an article's. */
function ofMediaWiki(snapshot: Snapshot): string {
  const classes = bodyClassesOf(snapshot);
  const special = classes.find((name) => name.startsWith('mw-special-'));
  const action = classes.find((name) => name.startsWith('action-'));
  const isDiff = snapshot.elements.some(({ attributes }) => /^diff\b/.test(attributes.class ?? ''));
  return special ?? (isDiff ? 'diff' : action === 'action-view' && classes.includes('ns-14') ? 'category' : action!);
}

/** Sphinx has one template for every document, and one each for these. */
function ofSphinx({ url }: Snapshot): string {
  const name = new URL(url).pathname;
  return (
    /^\/(genindex-|genindex|py-modindex|search|download)/.exec(name)?.[1] ??
    (/^\/(index.html)?$/.test(name) ? 'front' : 'document')
  );
}

const TRUTHS = {
  twentytwentyone: ofWordPress,
  twentytwentythree: ofWordPress,
  twentytwentytwo: ofWordPress,
  mediawiki: ofMediaWiki,
  python: ofSphinx,
};

/** The truth is read from the body's classes, so the method sees neither those nor WordPress's names for a post's type. */
function keptPages(folder: string, truthOf: (snapshot: Snapshot) => string): { truth: string; snapshot: Snapshot }[] {
  return fs.readdirSync(folder).map((file) => {
    const snapshot = decodeSnapshot(fs.readFileSync(path.join(folder, file)));
    const truth = truthOf(snapshot);
    for (const { tag, attributes } of snapshot.elements)
      attributes.class &&=
        tag === 'BODY' ? '' : attributes.class.replace(/(^| )(post|page|type-post|type-page)(?= |$)/g, '');
    return { truth, snapshot };
  });
}

/** Prints a row, and returns the groups as lists of their pages' true templates. */
export function score(name: string, pages: { truth: string; snapshot: Snapshot }[]): string[][] {
  const found = groupByTemplate(
    pages.map(({ snapshot }, at) => ({
      id: String(at),
      url: snapshot.url,
      descriptors: describePage(snapshot, TEMPLATE_KEYS),
    })),
  );
  const groups = found.map(({ ids }) => ids.map((id) => pages[Number(id)].truth));
  printRow(name, pages.length, new Set(groups.flat()).size, found.length, figure(adjustedRandIndex(groups)));
  return groups;
}

export function templates(output: string): void {
  printHeader('Site', 'Pages', 'True templates', 'Found', 'Adjusted Rand index');
  for (const [name, truthOf] of Object.entries(TRUTHS)) {
    if (!fs.existsSync(path.join(output, name))) continue;
    score(name, keptPages(path.join(output, name), truthOf));
  }
}

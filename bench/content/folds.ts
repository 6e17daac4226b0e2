// Pagekin's text for each page of WCXB, from models that have not learned from its site.
import { describePage } from '@/lib/analyse';
import { typeVerdict } from '@/lib/analyse/page-types/model';
import { stratifiedFolds } from '@/lib/learn';
import { chooseContent, pagePassages, writeContent } from '@/lib/segment/content';
import type { Snapshot } from '@/lib/snapshot';
import { trainContentModel } from '@/training/content/fit';
import { labelledTexts } from '@/training/content/labelled';
import type { TruePage } from '@/training/content/pages';
import { readListedPages } from '@/training/manifest';
import { exampleOf, KEYS } from '@/training/page-types/examples';
import { fitPageTypes } from '@/training/page-types/fit';
import { readTypedPages } from '@/training/page-types/pages';
import { FOLDS } from '../blocks/report';

/** A page that did not render has an empty text. */
export async function heldOutTexts(
  pages: TruePage[],
  folders: { dataDir: string; cacheDir: string },
): Promise<Map<TruePage, Record<'markup' | 'rendered', string>>> {
  const folds = stratifiedFolds(
    pages.map(({ category, pageType }) => category ?? pageType),
    pages.map(({ site }) => site),
    FOLDS,
    1,
  );
  const labelled = pages.map(labelledTexts);
  const listed = readListedPages().filter(({ split }) => split === 'training');
  const typed = (await readTypedPages(listed, folders, 'markup')).map((page) => exampleOf(page, 'markup'));
  const texts = new Map<TruePage, Record<'markup' | 'rendered', string>>();
  for (let fold = 0; fold < FOLDS; fold++) {
    console.error(`Fold ${fold + 1} of ${FOLDS}`);
    const scored = pages.filter(({ category }, at) => category && folds[at] === fold);
    const sites = new Set(scored.map(({ site }) => site));
    const typeModel = fitPageTypes(typed.filter(({ site }) => !sites.has(site)));
    const model = trainContentModel(labelled.filter((_, at) => folds[at] !== fold).flat());
    for (const page of scored) {
      const markup = page.markup();
      const { label } = typeVerdict(typeModel, describePage(markup, KEYS.markup));
      const textOf = (snapshot: Snapshot | undefined): string =>
        snapshot ? writeContent(chooseContent(model, pagePassages(snapshot), label)).text : '';
      texts.set(page, { markup: textOf(markup), rendered: textOf(page.rendered?.()) });
    }
  }
  return texts;
}

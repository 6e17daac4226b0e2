import type { ReactNode } from 'react';
import { withQuery } from '@/app/_client/api';
import { Tag } from '@/app/_ui/category';
import { Link } from '@/app/_ui/link';
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { NONE } from '@/lib/analyse/types';
import type { Corpus, CorpusPageTypes, Guesses } from '@/lib/schemas';
import { counted, number } from '@/lib/quantities';

export type Filter = Record<
  'category' | 'show' | 'guess' | 'sort' | 'pageType' | 'site' | 'search',
  string | undefined
>;

const ITEM =
  'grid max-w-60 shrink-0 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 rounded-lg px-2.5 py-1.5 -outline-offset-2 hover:bg-sunken aria-[current]:bg-accent/10 aria-[current]:font-medium';
const COUNT = 'text-xs font-normal text-muted tabular-nums';
const LIST = 'flex shrink-0 gap-0.5 max-lg:max-h-40 max-lg:flex-wrap max-lg:overflow-auto lg:flex-col';

interface Props {
  corpus: Corpus;
  pageTypes: CorpusPageTypes;
  guesses: Guesses | null;
  filter: Filter;
}

export function Filters(props: Props): ReactNode {
  return (
    <div className="flex flex-col gap-3 self-start lg:sticky lg:top-16 lg:max-h-[calc(100dvh-5rem)] lg:overflow-auto">
      <ByLabel {...props} />
      <ByGuess {...props} />
      <ByPageType {...props} />
    </div>
  );
}

function ByLabel({ corpus, filter }: Props): ReactNode {
  const item = (label: ReactNode, count: string, choice: Partial<Filter>, hint?: string): ReactNode => {
    const { category, show } = choice;
    // “All pages” lifts the page type too.
    const pageType = category || show ? filter.pageType : undefined;
    const isCurrent =
      category === filter.category && show === filter.show && pageType === filter.pageType && !filter.guess;
    return (
      <Link
        key={category ?? show ?? 'all'}
        href={withQuery(`/corpora/${corpus.id}`, {
          ...filter,
          category,
          show,
          pageType,
          guess: null,
          sort: category ? null : filter.sort,
        })}
        aria-current={isCurrent || undefined}
        className={ITEM}
      >
        {label}
        <span className={COUNT}>{count}</span>
        {hint && <span className="pl-4 text-xs font-normal text-muted max-lg:hidden">{hint}</span>}
      </Link>
    );
  };
  const states = { accepted: 'Accepted guesses', waiting: 'Waiting', failed: 'Failed', deleted: 'Deleted' } as const;
  return (
    <nav aria-label="Filters" className={LIST}>
      {item('All pages', number(corpus.pages), {})}
      {corpus.categories.map((category) =>
        item(
          <Tag category={category} />,
          number(category.pages),
          { category: category.id },
          counted(category.sites, 'site'),
        ),
      )}
      {item(<Tag category={null} />, number(corpus.unlabelled), { show: 'unlabelled' })}
      {(Object.keys(states) as (keyof typeof states)[]).map(
        (show) => corpus[show] > 0 && item(states[show], number(corpus[show]), { show }),
      )}
    </nav>
  );
}

function ByGuess({ corpus, guesses, filter }: Props): ReactNode {
  if (!guesses || corpus.unlabelled === 0) return null;
  const choices: [string, ReactNode, number][] = [
    ['sure', 'Sure', guesses.sure],
    ['unsure', 'Unsure', guesses.unsure],
    ['none', NONE, guesses.noneOfThese],
    ...guesses.categories.map(({ category, pages }): [string, ReactNode, number] => [
      category.id,
      <Tag key={category.id} category={category} />,
      pages,
    ]),
  ];
  return (
    <nav aria-label="By guess" className={`${LIST} border-t pt-3`}>
      <h2 className="w-full px-2.5 pb-1 text-xs font-medium text-muted">Guesses</h2>
      {choices.map(
        ([guess, label, pages]) =>
          pages > 0 && (
            <Link
              key={guess}
              href={withQuery(`/corpora/${corpus.id}`, { ...filter, category: null, show: 'unlabelled', guess })}
              aria-current={guess === filter.guess || undefined}
              className={ITEM}
            >
              {label}
              <span className={COUNT}>{number(pages)}</span>
            </Link>
          ),
      )}
    </nav>
  );
}

/** A page type narrows whichever label is chosen above. Choosing it a second time lifts that again. */
function ByPageType({ corpus, pageTypes: { items, pending }, filter }: Props): ReactNode {
  if (items.length + pending === 0) return null;
  return (
    <nav aria-label="Page types" className={`${LIST} border-t pt-3`}>
      <h2 className="w-full px-2.5 pb-1 text-xs font-medium text-muted">Page types</h2>
      {items.map(({ name, pages }) => (
        <Link
          key={name}
          href={withQuery(`/corpora/${corpus.id}`, { ...filter, pageType: name === filter.pageType ? null : name })}
          aria-current={name === filter.pageType || undefined}
          title={PAGE_TYPES[name].meaning}
          className={ITEM}
        >
          {PAGE_TYPES[name].title}
          <span className={COUNT}>{number(pages)}</span>
        </Link>
      ))}
      {pending > 0 && (
        <p className="px-2.5 py-1.5 text-xs text-muted">
          {counted(pending, 'page has', 'pages have')} no page type yet. A worker gives them one in the background.
        </p>
      )}
    </nav>
  );
}

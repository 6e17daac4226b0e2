import { Download, Search } from 'lucide-react';
import Form from 'next/form';
import type { ReactNode } from 'react';
import { apiUrl, withQuery } from '@/app/_client/api';
import { canCurate, load, loadCorpus, queryOf, type ScreenProps } from '@/app/_server/screen';
import { Empty, Pager } from '@/app/_ui/layout';
import { ButtonLink, DownloadLink, Link, TextLink } from '@/app/_ui/link';
import { Refresh } from '@/app/_ui/refresh';
import { Notice, Working } from '@/app/_ui/status';
import {
  countAcceptable,
  countMatchingPages,
  getGuesses,
  getPage,
  getPageTypes,
  listImports,
  listPages,
} from '@/lib/use-cases';
import { PageFilter, PageSelection, PageTypeName } from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { ChosenType } from './_gallery/chosen-type';
import { Filters } from './_gallery/filters';
import { Gallery } from './_gallery/gallery';
import { GuessBar } from './_gallery/guess-bar';
import { SimilarGallery } from './_gallery/similar-gallery';

export default async function Pages(props: ScreenProps<'id'>): Promise<ReactNode> {
  const corpus = await loadCorpus((await props.params).id);
  const { category, show, guess, sort, pageType, site, search, cursor, like } = await queryOf(props);
  const base = `/corpora/${corpus.id}`;
  const curates = await canCurate();
  if (like)
    return (
      <SimilarGallery corpus={corpus} curates={curates} page={await load((db, actor) => getPage(db, actor, like))} />
    );

  const filter = { category, show, guess, sort, pageType, site, search };
  const [{ items, next }, pageTypes, guessing, imports] = await load((db, actor) =>
    Promise.all([
      listPages(db, actor, corpus.id, parse(PageFilter, { ...filter, cursor })),
      getPageTypes(db, actor, corpus.id),
      getGuesses(db, actor, corpus.id, 0),
      corpus.pages === 0 ? listImports(db, actor, { corpus: corpus.id, purpose: 'pages', limit: 1 }) : null,
    ]),
  );
  if (imports?.items.some(({ state }) => state === 'reading' || state === 'adding')) {
    return (
      <>
        <Working>Reading the pages…</Working>
        <Refresh everyMs={500} />
      </>
    );
  }
  if (corpus.pages + corpus.deleted === 0) {
    return (
      <Empty
        title="This corpus has no pages yet"
        actions={
          curates && (
            <Link href={`${base}/add`} className="button primary">
              Add pages
            </Link>
          )
        }
      >
        Paste URLs, or upload a table or saved pages. Two categories with three pages each are enough for a first model.
      </Empty>
    );
  }

  const total =
    next || cursor
      ? await load((db, actor) => countMatchingPages(db, actor, corpus.id, parse(PageFilter, filter)))
      : items.length;
  const guesses = guessing.result?.model && corpus.unlabelled + corpus.accepted > 0 ? guessing.result : null;
  const acceptable =
    guesses && curates
      ? await load((db, actor) => countAcceptable(db, actor, corpus.id, parse(PageSelection, filter)))
      : 0;
  const exportAs = (format: string): string =>
    apiUrl(withQuery(`${base}/export`, { ...filter, sort: null, format, predictions: guesses && 'true' }));
  return (
    <div className="grid grid-cols-1 gap-x-6 gap-y-4 lg:grid-cols-[15rem_minmax(0,1fr)]">
      <Filters corpus={corpus} pageTypes={pageTypes} guesses={guesses} filter={filter} />
      <div className="flex flex-col gap-4">
        {corpus.waiting === 0 && corpus.model.state === 'lacking' && (
          <Notice>
            {corpus.model.message}{' '}
            {curates && pageTypes.items.some(({ unlabelled }) => unlabelled > 0) && (
              <TextLink href={`${base}/review`}>Start from the page types</TextLink>
            )}
          </Notice>
        )}
        {guesses && corpus.unlabelled > 0 && (
          <GuessBar
            corpusId={corpus.id}
            guesses={guesses}
            isStale={guessing.status === 'stale'}
            filter={filter}
            acceptable={acceptable}
          />
        )}
        {(guessing.status === 'stale' || guessing.status === 'pending') && corpus.waiting === 0 && (
          <Refresh everyMs={700} />
        )}
        {pageType && (
          <ChosenType
            corpusId={corpus.id}
            name={PageTypeName.parse(pageType)}
            pageTypes={pageTypes}
            withoutIt={withQuery(base, { ...filter, pageType: null })}
            curates={curates}
          />
        )}
        <Gallery
          key={JSON.stringify([filter, cursor])}
          corpus={corpus}
          pages={items}
          matching={{ filter, total }}
          curates={curates}
        >
          <Form action={base} role="search" className="relative min-w-40 flex-1">
            {Object.entries({ ...filter, search: undefined }).map(
              ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
            )}
            <Search aria-hidden className="pointer-events-none absolute top-2 left-2.5 text-muted" />
            <input
              name="search"
              type="search"
              aria-label="Search titles and URLs"
              placeholder="Search titles and URLs"
              maxLength={200}
              defaultValue={search}
              className="input w-full pl-8"
            />
          </Form>
          {site && (
            <Link href={withQuery(base, { ...filter, site: null })} className="button max-w-60">
              <bdi className="truncate">{site}</bdi>{' '}
              <span aria-label="Remove this filter" role="img">
                ×
              </span>
            </Link>
          )}
          <DownloadLink href={exportAs('csv')} text="CSV" />
          <a href={exportAs('jsonl')} className="button max-sm:hidden">
            <Download aria-hidden /> JSON Lines
          </a>
        </Gallery>
        {items.length === 0 && (
          <Empty title="No page matches" actions={<ButtonLink href={base}>Show all pages</ButtonLink>} />
        )}
        <Pager
          first={cursor ? withQuery(base, filter) : null}
          next={next && withQuery(base, { ...filter, cursor: next })}
        />
      </div>
    </div>
  );
}

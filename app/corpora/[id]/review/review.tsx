'use client';
import type { ReactNode } from 'react';
import { preload } from 'react-dom';
import { MarkupText } from '@/app/_capture/markup-text';
import { SplitView } from '@/app/_capture/screenshot';
import { apiUrl } from '@/app/_client/api';
import { withNone } from '@/app/_client/labels';
import { Tag } from '@/app/_ui/category';
import { NewLabel } from '@/app/_ui/label-picker';
import { Empty } from '@/app/_ui/layout';
import { ButtonLink, Link, OutsideLink, shortUrl } from '@/app/_ui/link';
import { PageTypeText } from '@/app/_ui/page-type';
import { WhenAnalysed } from '@/app/_ui/status';
import type { Corpus, CorpusPageTypes, ReviewItem, SpotCheck } from '@/lib/schemas';
import { counted, number } from '@/lib/quantities';
import { Suggestion } from './suggestion';
import { TypeSuggestions } from './type-suggestions';
import { Unsaved } from './unsaved';
import { NUMBER_KEYS, useKeys } from './use-keys';
import { useQueue, type ReviewQueue } from './use-queue';

const screenshotOf = ({ page }: ReviewItem): string => apiUrl(`/captures/${page.cover}/screenshot`);

interface Props {
  corpus: Corpus;
  pageTypes: CorpusPageTypes;
  /** Given where only its pages are reviewed. */
  spotCheck: SpotCheck | null;
}

export function Review({ corpus, pageTypes, spotCheck }: Props): ReactNode {
  const queue = useQueue(corpus.id, spotCheck !== null);
  const { analysis, current, next, steps, unsaved } = queue;
  useKeys(corpus, queue);
  if (next?.page.rendered) preload(screenshotOf(next), { as: 'image' });
  const skipped = steps.filter(({ label }) => label === null).length;
  const labelled = steps.filter(
    ({ item, label }) => label && !unsaved.some(({ page }) => page.id === item.page.id),
  ).length;
  const toGo = spotCheck ? spotCheck.pages - spotCheck.checked : corpus.unlabelled - corpus.waiting - corpus.failed;
  const undo = (
    <button className="button" disabled={steps.length === 0} onClick={queue.undo}>
      Undo <kbd>U</kbd>
    </button>
  );

  return (
    <>
      <Unsaved {...queue} />
      <WhenAnalysed analysis={analysis} doing="Choosing the pages that the model is least sure of">
        {() =>
          current ? (
            <SplitView
              picture={
                !current.page.rendered ? (
                  <MarkupText
                    key={current.page.id}
                    captureId={current.page.cover!}
                    title={current.page.title}
                    action={<ButtonLink href={`/pages/${current.page.id}`}>Open it, to render it</ButtonLink>}
                  />
                ) : (
                  <div
                    key={current.page.id}
                    tabIndex={0}
                    role="group"
                    aria-label="Screenshot"
                    className="card h-[45dvh] overflow-y-auto lg:h-[calc(100dvh-16rem)]"
                  >
                    {/* The key loads it again after an outage, once the failed saves have been dealt with. */}
                    <img key={unsaved.length} src={screenshotOf(current)} alt="The page to label" className="w-full" />
                  </div>
                )
              }
            >
              {/* The second click of a double click would fall on the next page, which nobody has seen. */}
              <div className="contents" onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
                <Choices corpus={corpus} item={current} decide={queue.decide} />
                <div className="flex gap-2">
                  <button className="button" onClick={() => queue.decide(null)}>
                    Skip <kbd>S</kbd>
                  </button>
                  {undo}
                </div>
              </div>
              <p role="status" className="text-xs text-muted">
                {number(labelled)} labelled just now, {number(spotCheck ? toGo : corpus.unlabelled)} to go.{' '}
                {spotCheck
                  ? 'These guesses were drawn at random. Give each page its right label.'
                  : current.suggestion?.fromPageType
                    ? 'Pages of the suggested page types come first.'
                    : 'Pages that the model is least sure of come first.'}
              </p>
              {!spotCheck && <TypeSuggestions corpus={corpus} pageTypes={pageTypes} onChange={queue.startAfresh} />}
            </SplitView>
          ) : (
            <Empty
              title="Nothing is left to review"
              actions={
                <>
                  {steps.length > 0 && undo}
                  {spotCheck ? (
                    <ButtonLink href={`/corpora/${corpus.id}/dashboard`}>See the estimate</ButtonLink>
                  ) : (
                    <ButtonLink href={`/corpora/${corpus.id}/health`}>Check the labels</ButtonLink>
                  )}
                </>
              }
            >
              {unsaved.length > 0 && 'Some labels were not saved: see above. '}
              {skipped > 0 && `You skipped ${counted(skipped, 'page')}. Reload this screen to see skipped pages again.`}
              {unsaved.length + skipped === 0 &&
                (toGo > 0
                  ? 'The pages that are left are in a colleague’s Review. They come back after ten idle minutes.'
                  : spotCheck
                    ? 'Every guess that was drawn is checked.'
                    : 'Every page has a label. When you add unlabelled pages, they appear here.')}
            </Empty>
          )
        }
      </WhenAnalysed>
    </>
  );
}

function Choices({
  corpus,
  item: { page, suggestion },
  decide,
}: {
  corpus: Corpus;
  item: ReviewItem;
  decide: ReviewQueue['decide'];
}): ReactNode {
  const choices = withNone(corpus.categories);
  const none = choices.at(-1)!;
  return (
    <>
      <div aria-live="polite">
        <h2 className="truncate font-semibold">
          <Link href={`/pages/${page.id}`} className="hover:underline">
            <bdi>{page.title || shortUrl(page.name)}</bdi>
          </Link>
        </h2>
        <p className="truncate text-xs text-muted">
          <OutsideLink url={page.name} />
        </p>
        {page.pageType && (
          <p className="text-xs text-muted">
            Page type: <PageTypeText pageType={page.pageType} />
          </p>
        )}
      </div>
      <Suggestion suggestion={suggestion} none={none} decide={decide} />
      <div role="group" aria-label="Categories" className="card flex max-h-96 flex-col overflow-y-auto p-1">
        {choices.map((category, index) => (
          <button
            key={category.name}
            onClick={() => decide(category)}
            className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-2 rounded-lg px-2.5 py-1.5 text-left hover:bg-sunken"
          >
            <Tag category={category} />
            {category === none ? <kbd>N</kbd> : NUMBER_KEYS[index] ? <kbd>{NUMBER_KEYS[index]}</kbd> : <span />}
            {category.description && (
              <span className="line-clamp-2 pl-4 text-xs text-muted">{category.description}</span>
            )}
          </button>
        ))}
        <NewLabel onPick={decide} />
      </div>
    </>
  );
}

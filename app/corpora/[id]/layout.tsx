import { CircleAlert, CircleCheck, CircleDashed, Lock, Plus } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { canCurate, loadCorpus, type ScreenProps } from '@/app/_server/screen';
import { Heading } from '@/app/_ui/layout';
import { ButtonLink, Link } from '@/app/_ui/link';
import { Refresh } from '@/app/_ui/refresh';
import { Bar, Notice, Spinner } from '@/app/_ui/status';
import type { Corpus, ModelStatus } from '@/lib/schemas';
import { counted, number } from '@/lib/quantities';
import { CorpusNav } from './corpus-nav';

type Props = Pick<ScreenProps<'id'>, 'params'>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await loadCorpus((await params).id)).name };
}

export default async function CorpusLayout({ params, children }: Props & { children: ReactNode }): Promise<ReactNode> {
  const { id, name, pages, deleted, waiting, sample, model, curatorsOnly, hasRuns, categoryRemovals } =
    await loadCorpus((await params).id);
  const base = `/corpora/${id}`;
  const isEmpty = pages + deleted === 0;
  return (
    <>
      <div className="flex flex-col gap-3">
        <Heading
          title={<bdi>{name}</bdi>}
          hint={
            <span className="flex flex-wrap items-center gap-x-4 gap-y-1">
              <span>{counted(pages, sample ? 'made-up page' : 'page')}</span>
              {curatorsOnly && (
                <Link href={`${base}/categories`} className="flex items-center gap-1.5 hover:text-ink">
                  <Lock aria-hidden /> Hidden from viewers
                </Link>
              )}
              {waiting > 0 ? (
                <Link href="/farm" className="flex items-center gap-1.5 hover:text-ink">
                  <Spinner /> {number(waiting)} to render
                </Link>
              ) : (
                !isEmpty && <Model {...model} />
              )}
            </span>
          }
          actions={
            <>
              {model.state !== 'lacking' && <ButtonLink href={`/?corpus=${id}`}>Classify with it</ButtonLink>}
              {!isEmpty && (await canCurate()) && (
                <Link href={`${base}/add`} className="button primary">
                  <Plus aria-hidden /> Add pages
                </Link>
              )}
            </>
          }
        />
        <CorpusNav base={base} isEmpty={isEmpty} hasRuns={hasRuns} />
      </div>
      {model.state === 'failed' && (
        <Notice tone="bad">
          The model could not be trained on the latest labels. {model.message} Training starts again when a label
          changes, or when you save the corpus’s Settings.
        </Notice>
      )}
      {categoryRemovals.map((removal) => (
        <Removal key={removal.category.id} {...removal} />
      ))}
      {children}
      {(waiting > 0 || model.state === 'training' || categoryRemovals.length > 0) && (
        <Refresh everyMs={waiting > 1000 ? 5000 : 1500} />
      )}
    </>
  );
}

function Removal({ category, into, done, total }: Corpus['categoryRemovals'][number]): ReactNode {
  return (
    <Notice>
      <p role="status" className="mb-1.5">
        {into ? `Merging “${category.name}” into “${into.name}”` : `Deleting the category “${category.name}”`}:{' '}
        {number(done)} of {counted(total, 'page')} done.
      </p>
      <Bar share={done / total} />
    </Notice>
  );
}

function Model({ state }: ModelStatus): ReactNode {
  const [icon, text] = {
    current: [<CircleCheck key="icon" aria-hidden className="text-good" />, 'The model is current'],
    training: [<Spinner key="icon" />, 'The model is training on the latest labels'],
    lacking: [<CircleDashed key="icon" aria-hidden />, 'No model yet'],
    failed: [<CircleAlert key="icon" aria-hidden className="text-bad" />, 'Training failed'],
  }[state];
  return (
    <span className="flex items-center gap-1.5">
      {icon} {text}
    </span>
  );
}

import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { announcePaste } from '@/lib/db';
import { listCorpora, listPredictions } from '@/lib/use-cases';
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import type { Answer, Prediction } from '@/lib/schemas';
import { likelihood } from '@/lib/quantities';
import { ListLink } from './_classify/chosen-corpus';
import { ClassifyBox } from './_classify/classify-box';
import { LoadSamples } from './_classify/load-samples';
import { withQuery } from './_client/api';
import { canCurate, load, queryOf, type ScreenProps } from './_server/screen';
import { Tag } from './_ui/category';
import { Empty, Pager, Section } from './_ui/layout';
import { ButtonLink } from './_ui/link';
import { Card, Thumbnail } from './_ui/page-card';
import { isAboutCategory } from './results/[id]/subject';

export default async function Classify(props: ScreenProps): Promise<ReactNode> {
  const { cursor, corpus } = await queryOf(props);
  const [corpora, recent] = await load((db, actor) =>
    Promise.all([listCorpora(db, actor), listPredictions(db, actor, { cursor, limit: 15 }), announcePaste(db)]),
  );
  const remembered = (await cookies()).get('corpus')?.value;
  const curates = await canCurate();
  return (
    <>
      <div className="flex flex-col items-center gap-6 pt-6 pb-4 sm:pt-14 sm:pb-10">
        <div className="text-center">
          <h1 className="text-2xl font-semibold tracking-tight sm:text-3xl">What kind of page is this?</h1>
          <p className="mt-2 text-base text-muted">Pagekin renders it, names its type and shows its kin.</p>
        </div>
        <ClassifyBox corpora={corpora} remembered={remembered} />
      </div>
      {corpora.length === 0 && curates && (
        <Empty
          title="Teach it your own categories"
          actions={
            <>
              <LoadSamples primary />
              <ButtonLink href="/corpora">Make a corpus</ButtonLink>
            </>
          }
        >
          Page types are built in. A corpus of labelled pages teaches Pagekin categories of your own. The sample corpus
          lets you try every screen, offline.
        </Empty>
      )}
      <Section
        title="Recent results"
        hint={recent.items.length === 0 && 'Pages that you classify appear here.'}
        actions={curates && <ListLink corpora={corpora} remembered={remembered} />}
      >
        <div className="thumbnails">
          {recent.items.map((prediction) => (
            <ResultCard key={prediction.id} {...prediction} />
          ))}
        </div>
        <Pager
          first={cursor ? withQuery('/', { corpus }) : null}
          next={recent.next && withQuery('/', { corpus, cursor: recent.next })}
        />
      </Section>
    </>
  );
}

function ResultCard({ id, capture, answer, corpus }: Prediction): ReactNode {
  const verdict = answer ? verdictLine(answer, corpus) : { left: <span className="text-muted">No verdict</span> };
  return (
    <Card
      href={`/results/${id}`}
      picture={<Thumbnail captureId={capture.picture && id} state={capture.status} />}
      title={capture.title}
      name={capture.name}
      {...verdict}
    />
  );
}

function verdictLine(answer: Answer, corpus: Prediction['corpus']): { left: ReactNode; right?: string } {
  const { pageType, category, confidence, ranking, unsure, noneOfThese } = answer;
  if (pageType && !isAboutCategory(answer, corpus))
    return pageType.unsure
      ? { left: 'Not sure' }
      : { left: PAGE_TYPES[pageType.name].title, right: likelihood(pageType.confidence) };
  if (unsure) return { left: noneOfThese ? 'None of your categories' : 'Not sure' };
  return { left: <Tag category={{ name: category, colour: ranking[0].colour }} />, right: likelihood(confidence) };
}

import type { ReactNode } from 'react';
import { canCurate, load, loadCorpus, queryOf, type ScreenProps } from '@/app/_server/screen';
import { ReportStyle } from '@/app/_sites/report-frame';
import { Refresh } from '@/app/_ui/refresh';
import { countUnrendered, listCorpora } from '@/lib/use-cases';
import { CompareView } from './compare-view';

export default async function CompareScreen(props: ScreenProps<'id'>): Promise<ReactNode> {
  const [corpus, curates, query] = await Promise.all([
    loadCorpus((await props.params).id),
    canCurate(),
    queryOf(props),
  ]);
  const others = (await load(listCorpora)).filter(({ id }) => id !== corpus.id);
  const newer = query.with ? await loadCorpus(query.with) : null;
  const waiting = await load((db, actor) => countUnrendered(db, actor, corpus.id, newer?.id));
  return (
    <>
      <ReportStyle />
      <CompareView corpusId={corpus.id} withId={newer?.id} others={others} curates={curates} waiting={waiting} />
      {waiting > 0 && <Refresh everyMs={1500} />}
    </>
  );
}

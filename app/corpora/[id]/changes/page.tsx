import type { ReactNode } from 'react';
import { canCurate, load, loadCorpus, queryOf, type ScreenProps } from '@/app/_server/screen';
import { ReportStyle } from '@/app/_sites/report-frame';
import { Refresh } from '@/app/_ui/refresh';
import { countUnrendered, getWatch, listCorpora } from '@/lib/use-cases';
import { ChangesView } from './changes-view';

export default async function ChangesScreen(props: ScreenProps<'id'>): Promise<ReactNode> {
  const [corpus, curates, query] = await Promise.all([
    loadCorpus((await props.params).id),
    canCurate(),
    queryOf(props),
  ]);
  const others = (await load(listCorpora)).filter(({ id }) => id !== corpus.id);
  const newer = query.with ? await loadCorpus(query.with) : null;
  const waiting = await load((db, actor) => countUnrendered(db, actor, corpus.id, newer?.id));
  const watch = await load((db, actor) => getWatch(db, actor, corpus.id));
  return (
    <>
      <ReportStyle />
      <ChangesView withId={newer?.id} {...{ corpus, watch, others, curates, waiting }} />
      {(waiting > 0 || watch?.running) && <Refresh everyMs={1500} />}
    </>
  );
}

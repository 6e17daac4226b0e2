import type { ReactNode } from 'react';
import { canCurate, load, loadCorpus, queryOf, type ScreenProps } from '@/app/_server/screen';
import { Notice } from '@/app/_ui/status';
import { getPageTypes, getSpotCheck } from '@/lib/use-cases';
import { Review } from './review';

export default async function ReviewScreen(props: ScreenProps<'id'>): Promise<ReactNode> {
  const corpus = await loadCorpus((await props.params).id);
  if (!(await canCurate())) return <Notice>You need the curator role to label pages.</Notice>;
  const pageTypes = await load((db, actor) => getPageTypes(db, actor, corpus.id));
  const checks = (await queryOf(props)).spotCheck === 'true';
  const spotCheck = checks ? await load((db, actor) => getSpotCheck(db, actor, corpus.id)) : null;
  return <Review key={spotCheck?.drawnAt} corpus={corpus} pageTypes={pageTypes} spotCheck={spotCheck} />;
}

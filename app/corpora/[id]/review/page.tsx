import type { ReactNode } from 'react';
import { canCurate, loadCorpus, type ScreenProps } from '@/app/_server/screen';
import { Review } from './review';

export default async function ReviewScreen({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  return <Review corpus={await loadCorpus((await params).id)} curates={await canCurate()} />;
}

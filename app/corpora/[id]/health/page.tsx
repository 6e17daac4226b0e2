import type { ReactNode } from 'react';
import { canCurate, loadCorpus, type ScreenProps } from '@/app/_server/screen';
import { Findings } from './findings';

export default async function HealthScreen({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  return <Findings corpus={await loadCorpus((await params).id)} curates={await canCurate()} />;
}

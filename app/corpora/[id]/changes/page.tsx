import type { ReactNode } from 'react';
import { loadCorpus, type ScreenProps } from '@/app/_server/screen';
import { ChangedPages } from './changed-pages';

export default async function ChangesScreen({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  return <ChangedPages corpus={await loadCorpus((await params).id)} />;
}

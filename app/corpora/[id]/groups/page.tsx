import type { ReactNode } from 'react';
import { canCurate, loadCorpus, type ScreenProps } from '@/app/_server/screen';
import { TemplateGroups } from './template-groups';

export default async function GroupsScreen({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  return <TemplateGroups corpus={await loadCorpus((await params).id)} curates={await canCurate()} />;
}

'use client';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { NavLinks } from '@/app/_ui/tabs';

/** Each tab's views, by their paths. A tab opens on its first. */
const TABS: Record<string, Record<string, string>> = {
  Pages: { '': 'Gallery', '/map': 'Map', '/groups': 'Groups' },
  Review: { '/review': 'Unlabelled pages', '/health': 'Doubted labels and duplicates' },
  Dashboard: { '/dashboard': 'Dashboard' },
  Report: { '/report': 'Report' },
  Changes: { '/changes': 'Changes' },
  Settings: { '/categories': 'Categories and model', '/history': 'History' },
};

export function CorpusNav({ base, isEmpty, hasRuns }: { base: string; isEmpty: boolean; hasRuns: boolean }): ReactNode {
  const path = usePathname().slice(base.length);
  const current = Object.keys(TABS).find((tab) => path in TABS[tab]);
  const isOfUse = (tab: string): boolean =>
    tab === 'Report' || tab === 'Changes' ? hasRuns : !isEmpty || tab === 'Pages' || tab === 'Settings';
  const tabs = Object.entries(TABS).flatMap(([label, views]) => {
    const [href, ...under] = Object.keys(views).map((view) => base + view);
    return isOfUse(label) || label === current ? { href, label, under } : [];
  });
  const views = Object.entries(current && !(isEmpty && current === 'Pages') ? TABS[current] : {});
  return (
    <>
      <NavLinks label="Corpus" look="tabs" items={tabs} />
      {views.length > 1 && (
        <NavLinks label="Views" look="pills" items={views.map(([view, label]) => ({ href: base + view, label }))} />
      )}
    </>
  );
}

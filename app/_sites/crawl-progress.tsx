import type { ReactNode } from 'react';
import { counted, number } from '@/lib/quantities';
import type { Crawl } from '@/lib/schemas';
import { Bar } from '../_ui/status';

export function CrawlProgress({
  state,
  renders,
  planned,
  seen,
  complete,
  farmPaused,
  checkingLinks,
}: Crawl): ReactNode {
  const rendered = Math.min(planned, renders.ok + renders.failed);
  if (state === 'opening')
    return farmPaused ? 'Waiting, because the farm is paused' : 'Reading the first page and the sitemaps…';
  if (state === 'preview') return 'Ready to start';
  if (state === 'stopped') return `Stopped after ${counted(rendered, 'URL')}`;
  if (state === 'done')
    return complete ? `Done: all ${counted(seen, 'URL')}` : `Done: ${number(planned)} of ${counted(seen, 'URL')}`;
  if (checkingLinks && !farmPaused) return 'Checking the files that the pages link to…';
  const doing = state === 'paused' ? 'Paused' : farmPaused ? 'Waiting, because the farm is paused' : 'Crawling';
  return (
    <span className="flex flex-col gap-1">
      <span>
        {doing}: {number(rendered)} of {number(planned)}
      </span>
      <Bar share={rendered / planned} />
    </span>
  );
}

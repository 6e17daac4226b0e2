import type { ReactNode } from 'react';
import { canCurate, load, loadCorpus, type ScreenProps } from '@/app/_server/screen';
import { ReportStyle } from '@/app/_sites/report-frame';
import { Refresh } from '@/app/_ui/refresh';
import { Coverage } from '@/lib/report/coverage';
import { isUnfinished } from '@/lib/schemas';
import { listCrawls } from '@/lib/use-cases';
import { CrawlPanel } from './crawl-panel';
import { ReportView } from './report-view';

export default async function ReportScreen({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  const [corpus, curates] = await Promise.all([loadCorpus((await params).id), canCurate()]);
  const crawl = (await load((db, actor) => listCrawls(db, actor, { corpus: corpus.id, limit: 1 }))).items.at(0);
  const hasBegun = !crawl || (crawl.state !== 'opening' && crawl.state !== 'preview');
  return (
    <>
      <ReportStyle />
      {crawl && <CrawlPanel crawl={crawl} curates={curates} />}
      {crawl?.state === 'preview' && (
        <div className="report">
          <Coverage crawl={crawl} />
        </div>
      )}
      {hasBegun && (
        <ReportView
          corpusId={corpus.id}
          curates={curates}
          progress={JSON.stringify([corpus.pages, corpus.waiting, crawl?.state, crawl?.renders])}
        />
      )}
      {crawl && isUnfinished(crawl) && <Refresh everyMs={crawl.state === 'opening' ? 700 : 2500} />}
    </>
  );
}

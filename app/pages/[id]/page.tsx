import { RefreshCw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { CaptureViews } from '@/app/_capture/capture-views';
import { CaptureFailure } from '@/app/_capture/failure';
import { MarkupText } from '@/app/_capture/markup-text';
import { ScreenshotView, SplitView } from '@/app/_capture/screenshot';
import { canCurate, load, loadCorpus, queryOf, type ScreenProps } from '@/app/_server/screen';
import { ApiButton } from '@/app/_ui/forms';
import { Empty, Heading } from '@/app/_ui/layout';
import { ButtonLink, NameLink, OutsideLink, shortUrl } from '@/app/_ui/link';
import { Refresh } from '@/app/_ui/refresh';
import { Notice, Working } from '@/app/_ui/status';
import { getPage } from '@/lib/use-cases';
import { STAGES } from '@/lib/schemas';
import { FAILURES } from '@/lib/snapshot/outcome';
import { Captures, History, PageTypeFact } from './facts';
import { PageLabel } from './label';
import { Similar } from './similar';

export const metadata = { title: 'Page' };

export default async function PageScreen(props: ScreenProps<'id'>): Promise<ReactNode> {
  const [{ id }, query] = await Promise.all([props.params, queryOf(props)]);
  const page = await load((db, actor) => getPage(db, actor, id));
  const [corpus, curates] = await Promise.all([loadCorpus(page.corpusId), canCurate()]);
  const { captures } = page;
  const waiting = captures.find(({ status }) => STAGES.some((stage) => stage === status));
  const capture =
    captures.find((one) => one.id === query.capture) ??
    captures.find((one) => one.id === (page.cover ?? page.failure?.captureId)) ??
    waiting ??
    captures[0];
  const earlier = captures
    .slice(captures.indexOf(capture) + 1)
    .find(({ picture, device }) => picture && device === capture.device);
  const failed = captures.find((one) => one.id === page.failure?.captureId);
  const change = {
    body: { pages: [{ id, version: page.version }] },
    path: (action: string) => `/corpora/${corpus.id}/pages/${action}`,
  };

  const panel = (
    <>
      <PageLabel page={page} categories={corpus.categories} curates={curates} />
      <PageTypeFact corpusId={corpus.id} capture={capture} />
      <Captures page={page} shown={capture} />
      <History events={page.history} />
    </>
  );
  const instead =
    capture.status in FAILURES ? (
      <CaptureFailure capture={capture} mayRetry={curates} uploadAt={`/corpora/${corpus.id}/add`} />
    ) : capture.status === 'ok' ? (
      <MarkupText
        captureId={capture.id}
        title={capture.title}
        action={
          curates &&
          !waiting &&
          !page.rendered && (
            <ApiButton path={change.path('capture')} body={{ pages: [id] }} then={`/pages/${id}`}>
              Render it
            </ApiButton>
          )
        }
      />
    ) : (
      <Empty title="Waiting to render" actions={<ButtonLink href="/farm">See the farm</ButtonLink>}>
        {capture.message
          ? `It will be tried again. ${capture.message}`
          : 'The page appears here once a worker has rendered it.'}
      </Empty>
    );
  return (
    <>
      <Heading
        above={
          <>
            <NameLink href={`/corpora/${corpus.id}`} name={corpus.name} /> /{' '}
            <NameLink href={`/corpora/${corpus.id}?site=${encodeURIComponent(page.site)}`} name={page.site} />
          </>
        }
        title={<bdi>{page.title || shortUrl(page.name)}</bdi>}
        hint={<OutsideLink url={page.name} />}
        actions={
          <>
            {page.cover && page.rendered && (
              <ButtonLink href={`/corpora/${corpus.id}?like=${id}`}>Find similar</ButtonLink>
            )}
            {curates && page.url && page.rendered && !waiting && (
              <ApiButton path={change.path('capture')} body={{ pages: [id] }} then={`/pages/${id}?view=changes`}>
                <RefreshCw aria-hidden /> Capture again
              </ApiButton>
            )}
            {curates && !page.deleted && (
              <ApiButton path={change.path('delete')} body={change.body} className="danger">
                <Trash2 aria-hidden /> Delete
              </ApiButton>
            )}
            {curates && page.deleted && (
              <ApiButton path={change.path('restore')} body={change.body} className="primary">
                Restore
              </ApiButton>
            )}
          </>
        }
      />
      {page.deleted && (
        <Notice tone="warn">
          This page is deleted, and nothing is learned from it. It keeps its label and captures, and can be restored.
        </Notice>
      )}
      {waiting && waiting !== capture && (
        <Working>
          Capturing the page again… {waiting.status === 'queued' && (waiting.message ?? 'It waits for its turn.')}
        </Working>
      )}
      {!waiting && failed && failed !== capture && (
        <>
          <CaptureFailure capture={failed} mayRetry={curates} uploadAt={`/corpora/${corpus.id}/add`} />
          <Notice tone="warn">The page failed when it was last captured. An earlier capture is shown below.</Notice>
        </>
      )}
      {capture.picture ? (
        <CaptureViews key={capture.id} capture={capture} earlier={earlier} grid={corpus.paper.grid} overview="Page">
          <SplitView picture={<ScreenshotView capture={capture} />}>{panel}</SplitView>
        </CaptureViews>
      ) : (
        <SplitView picture={instead}>{panel}</SplitView>
      )}
      {page.cover && <Similar pageId={id} captureId={page.cover} grid={corpus.paper.grid} />}
      {waiting && <Refresh everyMs={1000} />}
    </>
  );
}

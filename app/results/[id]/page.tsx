import type { ReactNode } from 'react';
import { CaptureViews } from '@/app/_capture/capture-views';
import { CaptureFailure } from '@/app/_capture/failure';
import { canCurate, load, type ScreenProps } from '@/app/_server/screen';
import { ApiButton } from '@/app/_ui/forms';
import { Heading } from '@/app/_ui/layout';
import { ButtonLink, OutsideLink, shortUrl, TextLink } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/status';
import { getPrediction, getStanding, listCorpora } from '@/lib/use-cases';
import { FAILURES, NOTES } from '@/lib/snapshot/outcome';
import { Accept } from './accept';
import { Kin } from './kin';
import { Stages } from './stages';
import { VerdictView } from './verdict';
import { Why } from './why';

export const metadata = { title: 'Result' };

export default async function Result({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  const { id } = await params;
  const prediction = await load((db, actor) => getPrediction(db, actor, id));
  const { capture, answer, corpus, pageId } = prediction;
  const [corpora, standing] = await load((db, actor) =>
    Promise.all([listCorpora(db, actor), getStanding(db, actor, prediction)]),
  );
  const redirected = !capture.saved && capture.finalUrl && shortUrl(capture.finalUrl) !== shortUrl(capture.name);
  const saved = standing.pages.find((page) => page.id === pageId);
  const classifyPath = `/?corpus=${corpus?.id ?? ''}`;
  const verdict = answer && <VerdictView answer={answer} corpus={corpus} />;
  const accept = answer && (await canCurate()) && (
    <Accept id={id} answer={answer} corpora={corpora} answeredBy={corpus} standing={standing} saved={saved} />
  );

  return (
    <>
      <Heading
        title={<bdi>{capture.title || shortUrl(capture.name)}</bdi>}
        hint={
          <>
            <OutsideLink url={capture.finalUrl || capture.name} />
            {redirected && (
              <>
                , redirected from <bdi>{capture.name}</bdi>
              </>
            )}
          </>
        }
        actions={<ButtonLink href={classifyPath}>Classify another</ButtonLink>}
      />
      {saved?.deleted && (
        <Notice tone="warn">
          This result was saved as a page, but that page has since been deleted.{' '}
          <TextLink href={`/pages/${saved.id}`}>Open the deleted page</TextLink>
        </Notice>
      )}
      {capture.status in FAILURES && <CaptureFailure capture={capture} mayRetry uploadAt={classifyPath} />}
      {capture.status !== 'ok' && !(capture.status in FAILURES) && <Stages first={prediction} />}
      {capture.status === 'ok' && !capture.picture && (
        <>
          <div className="flex max-w-md flex-col gap-3">
            {verdict}
            {!capture.rendered && accept}
          </div>
          <Notice>{capture.notes.map((note) => NOTES[note]).join(' ')}</Notice>
          <Notice>
            {answer?.rendered === false
              ? 'This answer is from the page’s markup alone, so it has no screenshot, reasons or neighbours.'
              : 'Only the answer was stored, and not the page.'}
            {capture.saved && ' To see more, drop the file on Classify.'}
          </Notice>
          {!capture.saved && (
            <div className="flex flex-wrap gap-2">
              {/* An answer never changes, so this asks for a new one. */}
              <ApiButton
                path="/predictions"
                body={{ url: capture.name, corpus: corpus?.id, map: answer?.map ?? undefined, device: capture.device }}
                then="/results/{id}"
                className="primary"
              >
                Render the page
              </ApiButton>
            </div>
          )}
        </>
      )}
      {answer && capture.picture && (
        <>
          <CaptureViews capture={capture} grid={answer.grid} overview="Verdict">
            <Why capture={capture} answer={answer} corpus={corpus} verdict={verdict}>
              {accept}
            </Why>
          </CaptureViews>
          <Kin captureId={id} answer={answer} />
        </>
      )}
    </>
  );
}

'use client';
import { RefreshCw } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { api, Unavailable, withQuery } from '@/app/_client/api';
import { useAnalysis, useParam } from '@/app/_client/hooks';
import { tell } from '@/app/_client/messages';
import { fetchingOf, FoldedAccess } from '@/app/_sites/access-fields';
import { DeviceSwitch, Downloads, SCREEN_SOURCES } from '@/app/_sites/report-frame';
import { ActionButton, DialogForm } from '@/app/_ui/forms';
import { Empty, Options } from '@/app/_ui/layout';
import { WhenAnalysed, Working } from '@/app/_ui/status';
import { LocalTime } from '@/app/_ui/time';
import { readablePath } from '@/lib/formats/urls';
import { counted } from '@/lib/quantities';
import { ComparisonBody } from '@/lib/report/comparison';
import type { Controls } from '@/lib/report/findings';
import type { Approval, Corpus, CorpusSummary, Import, NewApproval, SiteComparison, Watch } from '@/lib/schemas';
import { IgnoreDialog, WatchDialog, WatchStatus } from './check-settings';

interface Props {
  corpus: Corpus;
  watch: Watch | null;
  withId: string | undefined;
  others: CorpusSummary[];
  curates: boolean;
  /** How many pages the comparison waits for. */
  waiting: number;
}

export function ChangesView({ corpus, watch, withId, others, curates, waiting }: Props): ReactNode {
  const corpusId = corpus.id;
  const [baseline] = useParam('baseline');
  const router = useRouter();
  const captureAgain = curates && !withId && waiting === 0 && (
    <DialogForm
      opener={
        <>
          <RefreshCw aria-hidden /> Capture every page again
        </>
      }
      title="Capture every page again?"
      submit="Capture"
      onSubmit={async (values) => void (await api('POST', `/corpora/${corpusId}/capture`, await fetchingOf(values)))}
    >
      <p>
        The new captures will be compared with the baseline. To find new pages too, crawl the site again under Sites.
      </p>
      <FoldedAccess goesTo="this site" />
    </DialogForm>
  );
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <label className="flex min-w-0 items-center gap-2">
          <span className="shrink-0 text-muted">Compare with</span>
          <select
            className="input max-w-72"
            value={withId ?? (baseline === 'previous' ? baseline : '')}
            onChange={({ target: { value } }) =>
              router.push(
                withQuery(`/corpora/${corpusId}/changes`, {
                  [value === 'previous' ? 'baseline' : 'with']: value || null,
                }),
              )
            }
          >
            <option value="">its baseline</option>
            <option value="previous">the run before the last</option>
            <Options of={others.map(({ id, name }) => [id, `the newer corpus “${name}”`])} />
          </select>
        </label>
        {curates && (
          <div className="flex flex-wrap gap-2">
            <IgnoreDialog corpus={corpus} />
            {!withId && <WatchDialog corpusId={corpusId} watch={watch} />}
            {captureAgain}
          </div>
        )}
      </div>
      {watch && !withId && <WatchStatus watch={watch} />}
      {waiting > 0 ? (
        <Working>Capturing the site, with at least {counted(waiting, 'page')} to go. The comparison follows.</Working>
      ) : (
        <Result
          key={`${withId} ${corpus.version}`}
          baseline={withId ? undefined : baseline}
          {...{ corpusId, withId, curates }}
        />
      )}
    </>
  );
}

function Result({
  corpusId,
  withId,
  baseline,
  curates,
}: Pick<Props, 'withId' | 'curates'> & { corpusId: string; baseline?: string }): ReactNode {
  const path = `/corpora/${corpusId}/comparison`;
  const [device, setDevice] = useParam('device');
  const query = { with: withId, device, baseline };
  const analysis = useAnalysis<SiteComparison>(path, query);
  async function check(): Promise<void> {
    const { list } = await api<{ list: Import | null }>('POST', `${path}/checks`, { with: withId, device });
    if (!list) tell('The newer corpus holds saved pages, so there is no site to ask.');
    await analysis.refresh();
  }
  const approval = (
    comparison: SiteComparison,
    title: string,
    what: Pick<NewApproval, 'paths' | 'causes'>,
    opener: string,
    openerClass: string,
  ): ReactNode => (
    <DialogForm
      opener={opener}
      openerClass={openerClass}
      title={title}
      submit="Approve"
      onSubmit={async () => {
        const body = { ...what, with: withId, device: comparison.device, digest: comparison.digest };
        const { pages, findings } = await api<Approval>('POST', `/corpora/${corpusId}/approvals`, body).catch(
          (error: unknown) => {
            // A refusal means that the screen is out of date.
            if (!(error instanceof Unavailable)) void analysis.refresh();
            throw error;
          },
        );
        tell(`Approved ${counted(pages, 'page')}, with ${counted(findings, 'finding')}.`);
        await analysis.refresh();
      }}
    >
      <p>
        These findings will no longer be reported
        {!withId && ', and each page that has none left becomes part of the baseline as it is now'}. History will show
        that you approved them.
      </p>
    </DialogForm>
  );
  const approves = curates && baseline !== 'previous';
  const controlsOf = (comparison: SiteComparison): Controls => ({
    cause: ({ cause, title }) => approval(comparison, `Approve this? ${title}`, { causes: [cause] }, 'Approve…', ''),
    page: (own) =>
      approval(
        comparison,
        `Approve all changes to ${readablePath(own)}?`,
        { paths: [own] },
        'Approve the page…',
        'quiet',
      ),
  });
  // An answer from before the last captures would name the wrong changes.
  const current = analysis.stale ? { ...analysis, result: null } : analysis;
  return (
    <WhenAnalysed analysis={current} doing="Comparing the pages">
      {(comparison) =>
        comparison.pages.length === 0 ? (
          <Empty title="There is nothing to compare yet">
            Capture every page again after the site has changed, or choose a corpus that holds a newer copy of it, such
            as a crawl of staging.
          </Empty>
        ) : (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <DeviceSwitch {...comparison} onChange={setDevice} />
              <p className="mr-auto text-muted">
                Before: <LocalTime at={comparison.beforeAt!} />. After: <LocalTime at={comparison.afterAt!} />.
              </p>
              {curates && comparison.unchecked > 0 && (
                <ActionButton work={check} className="primary">
                  Ask the site for {counted(comparison.unchecked, 'missing path')}
                </ActionButton>
              )}
              {approves &&
                (comparison.causes.length > 0 ||
                  (!withId && comparison.pages.some(({ change }) => change !== 'same'))) &&
                approval(comparison, 'Approve all changes?', {}, 'Approve all…', '')}
              <Downloads
                path={`${path}/export`}
                query={query}
                more={comparison.pages.some(({ movedTo }) => movedTo) ? { redirects: 'Redirects' } : {}}
              />
            </div>
            <ComparisonBody
              comparison={comparison}
              sources={SCREEN_SOURCES}
              controls={approves ? controlsOf(comparison) : undefined}
            />
          </>
        )
      }
    </WhenAnalysed>
  );
}

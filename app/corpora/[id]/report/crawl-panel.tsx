'use client';
import type { ReactNode } from 'react';
import { FailureMessage } from '@/app/_capture/failure-message';
import { api } from '@/app/_client/api';
import { fetchingOf, FoldedAccess } from '@/app/_sites/access-fields';
import { CrawlProgress } from '@/app/_sites/crawl-progress';
import { AsSeen } from '@/app/_ui/as-seen';
import { ApiButton, DialogForm, Form, type Values } from '@/app/_ui/forms';
import { InputField } from '@/app/_ui/layout';
import { OutsideLink } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/status';
import { LocalTime } from '@/app/_ui/time';
import { counted, duration, number } from '@/lib/quantities';
import { isUnfinished, MAX_CRAWL_PAGES, type Crawl } from '@/lib/schemas';

export function CrawlPanel({ crawl, curates }: { crawl: Crawl; curates: boolean }): ReactNode {
  const { state, url, device, actor, createdAt, message, seen, planned, maxPages } = crawl;
  return (
    <section aria-label="Crawl" className="card flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-64">
          <div role="status" className="font-semibold">
            <CrawlProgress {...crawl} />
          </div>
          <p className="mt-1 text-xs wrap-anywhere text-muted">
            <OutsideLink url={url} />
            {device === 'mobile' && ' on a phone'} · <bdi>{actor}</bdi> · <LocalTime at={createdAt} />
          </p>
        </div>
        {curates && <Actions crawl={crawl} />}
      </div>
      {state === 'preview' && (
        <p>
          The first page and the sitemaps name {counted(seen, 'URL')}.{' '}
          {seen >= maxPages
            ? `The crawl will capture ${number(planned)} of them.`
            : `The crawl will capture them all, and those that they link to, up to ${number(maxPages)}.`}
        </p>
      )}
      {state === 'preview' && curates && <Start crawl={crawl} />}
      {message && (
        <Notice tone="warn">
          <FailureMessage outcome="refused" message={message} />
        </Notice>
      )}
    </section>
  );
}

const WAYS = {
  always: ['Render every page', 'Every page has a screenshot, and is checked by every rule.'],
  sample: [
    'Render a sample',
    'Reads every page’s markup, and renders a few pages of each template. Only those are checked for layout and pictures. It takes longer where scripts build the pages.',
  ],
  never: ['Render none', 'Reads the markup alone, and so misses whatever scripts add.'],
};

function Start({ crawl: { id, version, render, secsIf } }: { crawl: Crawl }): ReactNode {
  return (
    <Form
      submit="Start the crawl"
      onSubmit={(values) => api('POST', `/crawls/${id}/resume`, { version, render: values.render })}
    >
      {(['always', render === 'never' ? render : 'sample'] as const).map((way) => (
        <label key={way} className="flex items-start gap-2">
          <input
            type="radio"
            name="render"
            value={way}
            defaultChecked={way === render}
            className="mt-0.5 size-4 shrink-0"
          />
          <span>
            <b className="font-semibold">{WAYS[way][0]}</b>: about {duration(secsIf[way])} for these
            <span className="block text-xs text-muted">{WAYS[way][1]}</span>
          </span>
        </label>
      ))}
    </Form>
  );
}

function Actions({ crawl }: { crawl: Crawl }): ReactNode {
  const { id, state, version, complete } = crawl;
  const path = `/crawls/${id}`;
  const resume = async (values: Values): Promise<unknown> =>
    api('POST', `${path}/resume`, {
      version: Number(values.version),
      maxPages: Number(values.maxPages),
      access: (await fetchingOf(values)).access,
    });
  const opener = { preview: 'Change the budget', stopped: 'Resume', done: !complete && 'Crawl more' }[state as string];
  return (
    <div className="flex flex-wrap items-center gap-2">
      {state === 'paused' && (
        <ApiButton key="resume" path={`${path}/resume`} body={{ version }} className="primary">
          Resume
        </ApiButton>
      )}
      {state === 'crawling' && (
        <ApiButton key="pause" path={`${path}/pause`} body={{ version }}>
          Pause
        </ApiButton>
      )}
      {opener && (
        <DialogForm
          opener={opener}
          openerClass={state === 'stopped' ? 'primary' : ''}
          title="Go on with the crawl"
          submit="Crawl"
          onSubmit={resume}
        >
          <AsSeen latest={crawl}>
            {({ maxPages, seen }) => (
              <>
                <InputField
                  label="At most this many pages in all"
                  hint={`${counted(seen, 'URL has', 'URLs have')} been seen so far.`}
                  name="maxPages"
                  type="number"
                  required
                  min={1}
                  max={MAX_CRAWL_PAGES}
                  defaultValue={state === 'done' ? Math.min(MAX_CRAWL_PAGES, 2 * maxPages) : maxPages}
                  className="w-36"
                />
                <FoldedAccess goesTo={crawl.origin} />
              </>
            )}
          </AsSeen>
        </DialogForm>
      )}
      {isUnfinished(crawl) && (
        <DialogForm
          opener="Stop"
          title="Stop this crawl?"
          submit="Stop the crawl"
          danger
          onSubmit={(values) => api('POST', `${path}/cancel`, { version: Number(values.version) })}
        >
          <AsSeen latest={crawl}>
            {() => <p>Pages that have been captured stay, and you can resume the crawl later.</p>}
          </AsSeen>
        </DialogForm>
      )}
    </div>
  );
}

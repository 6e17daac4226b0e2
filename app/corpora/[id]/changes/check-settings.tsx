'use client';
import { CalendarClock, EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api, withQuery } from '@/app/_client/api';
import { AsSeen } from '@/app/_ui/as-seen';
import { Dialog, DialogForm, type Values } from '@/app/_ui/forms';
import { Check, Field, InputField } from '@/app/_ui/layout';
import { LocalTime } from '@/app/_ui/time';
import { NAMED_SCHEDULES, type Corpus, type Watch } from '@/lib/schemas';

export function IgnoreDialog({ corpus }: { corpus: Corpus }): ReactNode {
  const save = ({ ignore, version }: Values): Promise<unknown> =>
    api('PATCH', `/corpora/${corpus.id}`, {
      ignore: ignore.split('\n').filter((line) => line.trim()),
      version: Number(version),
    });
  return (
    <DialogForm
      opener={
        <>
          <EyeOff aria-hidden /> Ignore{corpus.ignore.length > 0 ? ` (${corpus.ignore.length})` : '…'}
        </>
      }
      title="Parts to ignore"
      submit="Save"
      onSubmit={save}
    >
      <AsSeen latest={corpus}>
        {({ ignore }) => (
          <Field
            label="CSS selectors, one on each line"
            hint="For what changes by itself, such as .visitor-count or #related. Carousels, toasts and “3 hours ago” need none."
          >
            <textarea name="ignore" rows={5} className="input font-mono" defaultValue={ignore.join('\n')} />
          </Field>
        )}
      </AsSeen>
    </DialogForm>
  );
}

function scheduleName({ schedule }: Watch): string {
  return Object.entries(NAMED_SCHEDULES).find(([, fields]) => fields === schedule)?.[0] ?? schedule;
}

export function WatchDialog({ corpusId, watch }: { corpusId: string; watch: Watch | null }): ReactNode {
  // The form keeps the schedule that it was opened with, whatever the screen reads meanwhile.
  const [seen, setSeen] = useState<Watch | null>();
  const path = `/corpora/${corpusId}/watch`;
  const save = ({ schedule, webhook, silent }: Values): Promise<unknown> =>
    schedule.trim()
      ? api('POST', path, {
          schedule,
          webhook: silent ? null : webhook.trim() || undefined,
          version: seen?.version ?? null,
        })
      : api('DELETE', withQuery(path, { version: String(seen?.version ?? 0) }));
  return (
    <>
      <button type="button" className="button" onClick={() => setSeen(watch)}>
        <CalendarClock aria-hidden /> Schedule…
      </button>
      {seen !== undefined && (
        <Dialog title="Check on a schedule" submit="Save" onSubmit={save} onClose={() => setSeen(undefined)}>
          <InputField
            label="When"
            hint="hourly, daily, weekly, or cron’s five fields in UTC. Leave it empty for never."
            name="schedule"
            required={!seen}
            defaultValue={seen ? scheduleName(seen) : 'daily'}
          />
          <InputField
            label="Webhook"
            hint={
              seen?.webhookHost
                ? `Leave it empty to go on calling ${seen.webhookHost}.`
                : 'A URL to call when there are new findings, such as Slack’s.'
            }
            name="webhook"
            type="url"
            autoComplete="off"
          />
          {seen?.webhookHost && <Check name="silent">Call no webhook</Check>}
        </Dialog>
      )}
    </>
  );
}

export function WatchStatus({ watch }: { watch: Watch }): ReactNode {
  const { webhookHost, running, checkedAt, message } = watch;
  return (
    <p className="text-xs wrap-anywhere text-muted">
      Checked on the schedule “{scheduleName(watch)}”{webhookHost && `, and new findings go to ${webhookHost}`}.{' '}
      {running && 'A check is under way. '}
      {checkedAt && (
        <>
          The last ended <LocalTime at={checkedAt} />.{' '}
        </>
      )}
      {message}
    </p>
  );
}

import { UserError } from '@/lib/errors';
import { valueOf } from '../access';
import type { Client } from '../client';
import { note, print, type Printing } from '../output';

export interface ScheduleFlags {
  schedule?: string;
  webhook?: string;
}

export async function schedule(
  { api, local }: Client,
  flags: ScheduleFlags & Printing & { corpus: string },
): Promise<void> {
  const params = { path: { corpus: flags.corpus } };
  if (flags.schedule === 'off') {
    await api.DELETE('/corpora/{corpus}/watch', { params });
    return print(flags, { watch: null }, () => 'The site is no longer checked on a schedule.');
  }
  const when = flags.schedule ?? (await api.GET('/corpora/{corpus}/watch', { params })).watch?.schedule;
  if (when === undefined)
    throw new UserError('invalid', 'A webhook is called only by a check on a schedule, so give --schedule too.');
  const webhook = flags.webhook === 'off' ? null : flags.webhook && valueOf(flags.webhook).trim();
  const watch = await api.POST('/corpora/{corpus}/watch', { params, body: { schedule: when, webhook } });
  const told = watch.webhookHost
    ? `New findings go to ${watch.webhookHost}.`
    : 'It has no webhook, so look under Changes.';
  await print(flags, { watch }, () => `The site is checked at “${watch.schedule}”, in UTC. ${told}`);
  if (local) note('Checks run only while `pagekin serve` or `pagekin worker` does.');
}

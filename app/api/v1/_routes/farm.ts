import { z } from 'zod';
import * as use from '@/lib/corpus';
import { Count, Farm, Retry } from '@/lib/corpus/shapes';
import { metricsOf } from '../_core/metrics';
import { PageCount, route } from '../_core/route';

export const farm = [
  route('GET', '/farm', {
    summary: 'Read the workers, the queue and the failures',
    access: 'viewer',
    response: Farm,
    run: ({ db, actor }) => use.getFarm(db, actor),
  }),
  route('PATCH', '/farm', {
    summary: 'Pause or resume imports and batches',
    access: 'curator',
    body: z.strictObject({ paused: z.boolean() }),
    response: Farm,
    run: ({ db, actor, body }) => use.setPaused(db, actor, body.paused),
  }),
  route('POST', '/farm/retry', {
    summary: 'Queue failed pages again: all, or those of one cause or import',
    access: 'curator',
    submits: true,
    body: Retry,
    status: 202,
    response: PageCount,
    run: ({ db, actor, body }) => use.retryFailures(db, actor, body),
  }),
  route('GET', '/health', {
    summary: 'Check that the database answers, and whether a worker runs',
    access: 'public',
    response: z.object({ status: z.enum(['ok', 'no-workers']), workers: Count }),
    async run({ db }) {
      const workers = (await use.liveWorkers(db)).filter(({ forCommand }) => !forCommand).length;
      return { status: workers > 0 ? 'ok' : 'no-workers', workers } as const;
    },
  }),
  route('GET', '/metrics', {
    summary: 'Get the farm’s figures for Prometheus',
    access: 'viewer',
    produces: ['text/plain'],
    run: async ({ db, actor }) => metricsOf(await use.getFarm(db, actor)),
  }),
];

import { z } from 'zod';
import { Count, FailureName, Id, Time } from './common';

export const Worker = z.object({
  id: Id,
  host: z.string(),
  pid: Count,
  concurrency: Count,
  busy: Count,
  forCommand: z.boolean().describe('It takes only the jobs of the command that started it.'),
  startedAt: Time,
});

export const Farm = z.object({
  paused: z.boolean(),
  workers: z.array(Worker),
  queued: Count,
  rendering: Count,
  pagesPerMinute: z.number(),
  secondsLeft: z.number().nullable(),
  throughput: z.array(Count).describe('Renders that ended in each of the last 30 minutes, oldest first.'),
  failures: z.array(z.object({ outcome: FailureName, count: Count, example: z.string() })),
});
export type Farm = z.infer<typeof Farm>;

export const Retry = z.strictObject({ outcome: FailureName.optional(), importId: Id.optional() });
export type Retry = z.infer<typeof Retry>;

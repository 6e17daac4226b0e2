import { z } from 'zod';
import { Count, SeenVersion, Time } from './common';

export const NAMED_SCHEDULES = { hourly: '0 * * * *', daily: '0 3 * * *', weekly: '0 3 * * 1' } as const;

export const Watch = z
  .object({
    schedule: z.string().describe('In cron’s five fields, in UTC.'),
    webhookHost: z.string().nullable().describe('The rest of the URL is never given out.'),
    running: z.boolean(),
    checkedAt: Time.nullable(),
    message: z.string().nullable().describe('How the last check ended.'),
    version: Count,
  })
  .meta({ id: 'Watch' });
export type Watch = z.infer<typeof Watch>;

export const WatchChange = z.strictObject({
  schedule: z.string().trim().max(200).describe('`hourly`, `daily`, `weekly`, or cron’s five fields, in UTC.'),
  webhook: z
    .string()
    .max(2048)
    .nullable()
    .optional()
    .describe('The URL to POST to when there are new findings. Null removes it, and without the field it stays.'),
  version: SeenVersion.nullable().describe('The `version` that you last read. Null says that you saw no schedule.'),
});
export type WatchChange = z.infer<typeof WatchChange>;

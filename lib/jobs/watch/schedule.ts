import { parseCronItem } from 'graphile-worker';
import { UserError } from '@/lib/errors';

/** Throws where it is not in cron's five fields. */
export function matcherOf(schedule: string): (time: Date) => boolean {
  try {
    const { match } = parseCronItem({ task: 'watch', match: schedule });
    return (time) =>
      match({
        min: time.getUTCMinutes(),
        hour: time.getUTCHours(),
        date: time.getUTCDate(),
        month: time.getUTCMonth() + 1,
        dow: time.getUTCDay(),
      });
  } catch (cause) {
    throw new UserError(
      'invalid',
      'The schedule must be hourly, daily, weekly, or cron’s five fields in numbers, such as “30 2 * * 1-5”.',
      { cause },
    );
  }
}

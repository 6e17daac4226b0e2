import { UserError } from '@/lib/errors';

/** Throws where it is not in cron's five fields. */
export async function matcherOf(schedule: string): Promise<(time: Date) => boolean> {
  // It is slow to load, and most commands never need it.
  const { parseCronItem } = await import('graphile-worker');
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

import { existsSync } from 'node:fs';
import { diskFree } from '@/lib/db/disk';
import { bytes, duration, number } from '@/lib/quantities';
import { settings } from '@/lib/settings';
import { note, showStatus } from './output';

const BAR_WIDTH = 20;
const LOG_EVERY_MS = 10_000;

/** A bar on a terminal. Elsewhere, a line now and then. */
export class Progress {
  private first: { label: string; at: number; done: number } | undefined;
  private loggedAt = Date.now();

  /** `count` is shown in place of the two numbers. */
  update(label: string, done: number, total: number, count?: string): void {
    if (this.first?.label !== label) this.first = { label, at: Date.now(), done };
    if (!process.stderr.isTTY && Date.now() - this.loggedAt < LOG_EVERY_MS) return;
    this.loggedAt = Date.now();

    const perSec = (1000 * (done - this.first.done)) / (Date.now() - this.first.at);
    const free = embeddedDiskFree();
    const details = [
      count ?? (total > 0 && `${number(done)} of ${number(total)}`),
      perSec > 0 && total > 0 && `${duration((total - done) / perSec)} left`,
      free !== null && `${bytes(free)} of disk free`,
    ];
    const filled = total > 0 ? Math.floor((BAR_WIDTH * done) / total) : 0;
    const text = details.filter(Boolean).join(', ');
    if (process.stderr.isTTY) showStatus(`${label} ${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${text}`);
    else note(`${label}: ${text}`);
  }
}

/** Null where the data may be on another machine, or there is none yet. */
function embeddedDiskFree(): number | null {
  const { data, databaseUrl, server } = settings();
  return databaseUrl || server || !existsSync(data) ? null : diskFree(data);
}

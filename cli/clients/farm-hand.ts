import { isPaused } from '@/lib/corpus/farm/status';
import { liveWorkers } from '@/lib/corpus/farm/workers';
import type { Db, Rows } from '@/lib/db';
import { settings } from '@/lib/settings';
import { allowing } from '@/workers/network';
import type { Worker } from '@/workers/worker';
import { commandLine } from '../invocation';
import { fatal, note } from '../output';

const LOOK_EVERY_MS = 2000;

/** Sees to it that a command's jobs are run: by the farm where one is running, and else by a worker in this process. */
export class FarmHand {
  private readonly owners = new Set<string>();
  private readonly said = new Set<string>();
  private own: Worker | undefined;
  private lookedAt = 0;

  constructor(private readonly db: Db) {}

  async farm(): Promise<Rows.Worker[]> {
    return (await liveWorkers(this.db)).filter(({ forCommand }) => !forCommand);
  }

  /** Call it again while waiting, since the farm may stop meanwhile. */
  async cover(owner: string, renders: boolean): Promise<void> {
    this.owners.add(owner);
    if (Date.now() - this.lookedAt < LOOK_EVERY_MS) return;
    this.lookedAt = Date.now();
    if (renders && (await isPaused(this.db)))
      this.sayOnce('The farm is paused, so lists wait. Resume it on the Farm screen.');
    if (this.own) return;
    const farm = await this.farm();
    if (farm.length > 0) return renders ? this.checkAllowList(farm) : undefined;
    if (renders) await (await import('../install-browser')).ensureBrowser();
    const { Worker } = await import('@/workers/worker');
    this.own = await Worker.start({ command: commandLine(), only: this.owners, onFatal: fatal });
  }

  checkAllowList(farm: Rows.Worker[]): void {
    for (const { allowHosts, command } of farm) {
      const lacking = settings().allowHosts.filter((host) => !allowHosts.includes(host));
      if (lacking.length === 0) continue;
      this.sayOnce(
        `A running server renders these pages, and its allow-list lacks ${lacking.join(', ')}. Restart it with:\n  ${allowing(command, lacking)}`,
      );
    }
  }

  async dismiss(): Promise<void> {
    await this.own?.drain();
  }

  private sayOnce(text: string): void {
    if (!this.said.has(text)) note(text);
    this.said.add(text);
  }
}

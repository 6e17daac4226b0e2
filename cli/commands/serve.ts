// These commands only supervise. They run for as long as Pagekin does, so they load as little as they can.
import net from 'node:net';
import { holdDatabase } from '@/lib/db/open';
import { parseAllowList } from '@/lib/egress/allow-list';
import { settings, variableFor } from '@/lib/settings';
import { ensureBrowser } from '../install-browser';
import { commandLine } from '../invocation';
import { fatal, note, print, type Printing } from '../output';
import type { Running } from '../processes/child';
import { supervise, untilStopped } from '../processes/supervise';
import { claimServing, type ServeProcess } from '../serving';

export async function serveCommand(printing: Printing): Promise<void> {
  const { data, databaseUrl, host, allowHosts } = settings();
  parseAllowList(allowHosts);
  const self: ServeProcess = { pid: process.pid };
  const claim = await claimServing(self);
  try {
    await ensureBrowser();
    note(databaseUrl ? 'Opening the database at DATABASE_URL…' : `Opening the embedded database in ${data}…`);
    await holdingDatabase(async () => {
      note('Starting the web app and a worker…');
      const web = await supervise('web');
      self.port = web.port;
      // A restart must come back on the same port, even where 0 left the choice to the system.
      process.env[variableFor('port')] = String(web.port);
      const worker = await supervise('worker', [commandLine(), String(web.port)]).catch((error: unknown) =>
        web.stop().then(() => Promise.reject(error)),
      );
      const shown = ['0.0.0.0', '::'].includes(host) ? 'localhost' : net.isIPv6(host) ? `[${host}]` : host;
      const url = `http://${shown}:${web.port}`;
      await runUntilStopped([web, worker], () => print(printing, { url }, () => `Pagekin is running at ${url}`));
    });
  } finally {
    await claim.release();
  }
}

export async function workerCommand(printing: Printing): Promise<void> {
  const { allowHosts, concurrency } = settings();
  parseAllowList(allowHosts);
  await ensureBrowser();
  await holdingDatabase(async () => {
    const worker = await supervise('worker', [commandLine()]);
    await runUntilStopped([worker], () =>
      print(printing, { concurrency }, () => `This worker has joined the farm, with ${concurrency} slots.`),
    );
  });
}

async function holdingDatabase(run: () => Promise<void>): Promise<void> {
  const hold = await holdDatabase(fatal);
  await run().finally(() => hold.release());
}

async function runUntilStopped(processes: Running[], announce: () => Promise<void>): Promise<void> {
  const stopped = untilStopped();
  await announce();
  await stopped;
  note('Finishing the jobs under way. Press Ctrl-C again to stop at once.');
  await Promise.all(processes.map((running) => running.stop()));
}

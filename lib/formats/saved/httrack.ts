// HTTrack saves error pages like any other. Only its log of transfers has their statuses.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { TreeFile } from './files';
import { readWhole } from './streams';

const LOG = /(^|\/)hts-cache\/new\.txt$/;

/** By path, the HTTP status of each file that is an error page. */
export async function errorPagesAmong(files: TreeFile[]): Promise<Map<string, number>> {
  const statuses = new Map<string, number>();
  const logs = files.filter(({ path }) => LOG.test(path));
  const paths = new Set(logs.length > 0 ? files.map(({ path }) => path) : []);
  for (const log of logs) {
    for (const line of (await readWhole(await log.open())).toString().split(/\r?\n/)) {
      const [, , , status, , , , , savedAs] = line.split('\t');
      if (!(Number(status) >= 400) || !savedAs) continue;
      // The mirror may have been moved, and a file may have got its ending after it was logged.
      const steps = unescape(savedAs).split(/[/\\]/);
      const path = steps
        .map((_, from) => posix.join(log.path, '../..', ...steps.slice(from)))
        .flatMap((one) => [one, `${one}.html`])
        .find((one) => paths.has(one) && posix.dirname(one) !== posix.join(log.path, '../..'));
      if (path) statuses.set(path, Number(status));
    }
  }
  return statuses;
}

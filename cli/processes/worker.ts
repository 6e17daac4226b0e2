import { Worker } from '@/workers/worker';
import { die, runChild } from './child';

const [command, webPort] = process.argv.slice(2);

await runChild(async () => {
  const worker = await Worker.start({ command, webPort: webPort ? Number(webPort) : undefined, onFatal: die });
  return { stop: () => worker.drain() };
});

// Feeds one reader, and tells its parent of each seed before it begins. Only a UserError counts as a clear problem.
import { isUserError } from '@/lib/errors';
import { seededRandom } from '@/lib/learn/random';
import { mutate } from './mutate';
import { READERS } from './readers';

const [name, first, runs] = process.argv.slice(2);
const { read, samples } = await READERS[name]();
const tell = (message) =>
  new Promise((resolve) => process.send({ ...message, megabytes: process.resourceUsage().maxRSS / 1024 }, resolve));

// A sample that fails as it is would test nothing.
for (const sample of samples) await read(await sample((bytes) => bytes));
for (let seed = Number(first); seed < Number(first) + Number(runs); seed++) {
  const random = seededRandom(seed);
  const bytes = await samples[seed % samples.length]((given) => mutate(given, random));
  await tell({ seed });
  try {
    await read(bytes);
  } catch (error) {
    if (!isUserError(error)) await tell({ seed, fault: error.stack });
  }
}
await tell({ done: true });
process.exit();

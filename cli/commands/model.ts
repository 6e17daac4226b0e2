import { untilAvailable, WAIT_SECS, withClient } from '../client';
import { print, type Printing } from '../output';
import { checkWritable, writeParts } from './report-file';

export async function exportModelCommand(flags: Printing & { corpus: string; output: string }): Promise<void> {
  const { corpus, output } = flags;
  checkWritable(output, 'model');
  await withClient(async ({ api }) => {
    const params = { path: { corpus }, query: { wait: WAIT_SECS } };
    await writeParts(
      output,
      await untilAvailable(() => api.GET('/corpora/{corpus}/model/export', { params, parseAs: 'stream' })),
    );
  });
  await print(flags, { file: output }, () => `Wrote ${output}.`);
}

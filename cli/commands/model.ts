import { isUserError } from '@/lib/errors';
import { withClient } from '../clients';
import { note, print, type Printing } from '../output';
import { checkWritable, writeParts } from './report-file';

export async function exportModelCommand(flags: Printing & { corpus: string; output: string }): Promise<void> {
  const { corpus, output } = flags;
  checkWritable(output, 'model');
  await withClient(async (client) => {
    for (;;) {
      try {
        return await writeParts(output, await client.exportModel(corpus));
      } catch (error) {
        if (!isUserError(error) || error.retryAfterSecs === undefined) throw error;
        note('Still training…');
      }
    }
  });
  await print(flags, { file: output }, () => `Wrote ${output}.`);
}

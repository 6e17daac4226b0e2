import path from 'node:path';
import { credentialsOf } from '@/lib/credentials';
import { openSaved } from '@/lib/formats/saved';
import { readPageUrl, withoutCredentials } from '@/lib/formats/urls';
import { createRenderer, type Renderer, type RenderOptions, type RenderResult } from '@/lib/render';
import { settings } from '@/lib/settings';
import type { Snapshot } from '@/lib/snapshot';
import { rendererOptions } from '@/workers/renderer-options';
import { accessOf, sayWhereAccessGoes, type AccessFlags } from '../access';
import { isFile, readInputs, urlsAmong } from '../inputs';
import { ensureBrowser } from '../install-browser';
import { commandLine } from '../invocation';
import { print, SOME_FAILED, type Printing } from '../output';
import { Progress } from '../progress';
import { findServing } from '../serving';

/** Renders inputs with no database, several at a time, and prints what `study` makes of each in input order. */
export async function renderEach<T extends object>(
  given: string[],
  flags: Printing & AccessFlags,
  study: (snapshot: Snapshot) => T,
  forPeople: (found: T) => string[],
): Promise<void> {
  const inputs = await readInputs(given);
  const [access, urls] = [accessOf(flags), urlsAmong(inputs)];
  const credentials = access && urls.length > 0 ? credentialsOf(access, access.origin ?? urls[0]) : undefined;
  sayWhereAccessGoes(access, urls);
  await ensureBrowser();
  const { concurrency, allowHosts, device } = settings();
  const ownPorts = [(await findServing())?.port ?? []].flat();
  const renderer = await createRenderer(rendererOptions({ command: commandLine(), allowHosts, ownPorts }, concurrency));
  const render = (input: string): Promise<RenderResult> =>
    renderInput(renderer, input, { noPictures: true, device, credentials });
  const progress = new Progress();
  try {
    const ahead = inputs.slice(0, concurrency).map((input) => render(input));
    for (const [index, text] of inputs.entries()) {
      progress.update('Rendering', index, inputs.length);
      const result = await ahead.shift()!;
      if (index + concurrency < inputs.length) ahead.push(render(inputs[index + concurrency]));
      const input = withoutCredentials(text);
      if (result.outcome === 'ok') {
        const found = study(result.snapshot);
        await print(
          flags,
          { input, outcome: 'ok', finalUrl: withoutCredentials(result.snapshot.url), notes: result.notes, ...found },
          () => [input, ...forPeople(found)],
        );
      } else {
        process.exitCode = SOME_FAILED;
        await print(flags, { input, outcome: result.outcome, message: result.message }, () => [
          input,
          `  ${result.outcome}: ${result.message}`,
        ]);
      }
    }
  } finally {
    await renderer.close();
  }
}

async function renderInput(renderer: Renderer, input: string, options: RenderOptions): Promise<RenderResult> {
  if (!isFile(input)) {
    const reading = readPageUrl(input);
    if ('problem' in reading) return { outcome: 'bad-url', message: reading.problem, retryable: false };
    return renderer.render({ kind: 'live', url: reading.url }, options);
  }
  const { pages, problems, close } = await openSaved([{ path: input, name: path.basename(input) }]);
  try {
    if (pages.length === 0)
      return { outcome: 'bad-file', message: problems[0]?.reason ?? 'The file holds no web page.', retryable: false };
    return await renderer.render({ kind: 'saved', ...(await pages[0].replay()) }, options);
  } finally {
    await close();
  }
}

import { UserError } from '@/lib/errors';
import { withoutCredentials } from '@/lib/formats/urls';
import { choicesIn } from '@/lib/render-request';
import { isOver, NewBatch } from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { settings } from '@/lib/settings';
import { accessOf, sayWhereAccessGoes, type AccessFlags } from '../access';
import { withClient } from '../clients';
import { fileInput, isFile, readInputs, tableOf, urlsAmong } from '../inputs';
import { note, print, SOME_FAILED, type Printing } from '../output';
import { answerLines } from './answer-lines';
import { follow, identityOf, stampsOf } from './follow';

const LINES_PER_READ = 500;

export interface PredictFlags
  extends
    Printing,
    AccessFlags,
    Pick<
      NewBatch,
      'corpus' | 'method' | 'map' | 'keep' | 'ignoreRobots' | 'sample' | 'dateOrder' | 'encoding' | 'baseUrl'
    > {
  from?: string;
  unordered?: boolean;
  /** Makes it a search for similar pages. */
  limit?: number;
}

export async function predictCommand(given: string[], flags: PredictFlags): Promise<void> {
  const { from, corpus, method, map, keep, sample, dateOrder, encoding, baseUrl, limit, unordered } = flags;
  if (from !== undefined && given.length > 0) throw new UserError('invalid', 'Give inputs or --from, but not both.');
  const typed = from === undefined ? await readInputs(given) : null;
  const list = typed ? await tableOf(typed) : await fileInput(from!);
  // robots.txt is meant for crawlers, so it holds for lists and not for pages that a person names.
  const ignoreRobots = flags.ignoreRobots || (given.length > 0 && !given.includes('-'));
  const options = parse(NewBatch, {
    method,
    map,
    keep: limit ? 'none' : keep,
    sample,
    dateOrder,
    encoding: typed ? 'utf-8' : encoding,
    baseUrl,
    ignoreRobots,
    similar: limit,
    pasted: typed?.length === 1 || undefined,
    ...choicesIn(settings()),
  });
  const identity = typed ? [typed, process.cwd(), stampsOf(typed.filter(isFile))] : [identityOf(from!, list)];
  const access = accessOf(flags);
  sayWhereAccessGoes(access, urlsAmong(typed ?? []));

  await withClient(async (client) => {
    let cursor: string | null = '0';
    let corpusSuggested = false;
    for await (const current of follow(
      client,
      { purpose: 'predictions', corpus, options, inputs: [list], identity, access },
      true,
    )) {
      for (let full = true; full && cursor !== null;) {
        const { items, next } = await client.answers(current.id, {
          cursor,
          limit: LINES_PER_READ,
          order: unordered ? 'arrival' : 'input',
        });
        for (const { position, ...line } of items) {
          if (typed) line.input = withoutCredentials(typed[position - 1]);
          if (line.outcome !== 'ok') process.exitCode = SOME_FAILED;
          if (line.model && !corpus && !flags.json && !corpusSuggested)
            note('These are built-in page types. For categories of your own, name a corpus with --corpus.');
          corpusSuggested ||= line.model !== undefined;
          await print(flags, line, () => answerLines(line, corpus !== undefined || map !== undefined));
        }
        [cursor, full] = [next, items.length === LINES_PER_READ];
      }
      if (current.state === 'cancelled') process.exitCode = SOME_FAILED;
      if (cursor === null && isOver(current)) return client.leave(current);
    }
  });
}

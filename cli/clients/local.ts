import { COMMAND_LINE as actor } from '@/lib/auth/actor';
import * as corpus from '@/lib/corpus';
import { ANALYSES } from '@/lib/corpus/analyses/kinds';
import { addRows } from '@/lib/corpus/imports/add';
import { forgetResumeKey, importFiles } from '@/lib/corpus/imports/run';
import { digest, type Db } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import { sitemapFetch } from '@/workers/network';
import { withDatabase } from '../database';
import { commandLine } from '../invocation';
import { fatal, note } from '../output';
import { ANALYSIS_WAIT_SECS, WAIT_SECS, type Client, type Submission } from './client';
import { FarmHand } from './farm-hand';

export function withLocalClient(use: (client: Client) => Promise<void>): Promise<void> {
  return withDatabase(async (db) => {
    const hand = new FarmHand(db);
    await use(localClient(db, hand)).finally(() => hand.dismiss());
  });
}

function localClient(db: Db, hand: FarmHand): Client {
  /** A corpus that this command made, which goes again if nothing is put in it. */
  let made: string | undefined;
  let adding: Promise<void> | undefined;
  const unmake = async (): Promise<void> => void (made && (await corpus.deleteCorpus(db, actor, made)));

  async function submit({ identity, inputs, ...request }: Submission): ReturnType<Client['submit']> {
    if (request.purpose === 'pages') {
      const isNew = await corpus.getCorpus(db, actor, request.corpus!).then(() => false, isUserError);
      if (isNew) made = (await corpus.ensureCorpus(db, actor, request.corpus!)).id;
    }
    const ownPorts = (await hand.farm()).flatMap(({ webPort }) => webPort ?? []);
    const named = {
      ...request,
      name: inputs.map(({ name }) => name).join(', '),
      resumeKey: digest(JSON.stringify([request, identity])),
    };
    return importFiles(db, actor, named, inputs, sitemapFetch({ command: commandLine(), ownPorts })).catch(
      async (error: unknown) => {
        await unmake();
        throw error;
      },
    );
  }

  return {
    submit,
    async getImport(id, needsFarm) {
      const current = await corpus.getImport(db, actor, id);
      if (needsFarm && ['adding', 'rendering'].includes(current.state)) await hand.cover(id, true);
      // There may be no worker, and this command starts none: so it adds the rows itself.
      if (!needsFarm && current.state === 'adding') adding ??= addRows(db, id).catch(fatal);
      return current;
    },
    async leave({ id, state }) {
      await adding;
      await forgetResumeKey(db, id);
      if (state === 'preview') await corpus.cancelImport(db, actor, id).then(unmake);
      if (state !== 'rendering') return;
      const farm = await hand.farm();
      if (farm.length > 0) hand.checkAllowList(farm);
      else note('Nothing will render until `pagekin serve` or `pagekin worker` runs.');
    },
    rejections: (id, paging) => corpus.listRejections(db, actor, id, paging),
    failures: (id, paging) => corpus.listFailedInputs(db, actor, id, paging),
    answers: (id, paging) => corpus.listAnswers(db, actor, id, paging),
    startEvaluation: (name, input) => corpus.startEvaluation(db, actor, name, input),
    async getEvaluation(id) {
      await hand.cover(id, false);
      return corpus.getEvaluation(db, actor, id, WAIT_SECS);
    },
    async groups(name, filter) {
      await hand.cover(ANALYSES, false);
      return corpus.getGroups(db, actor, name, filter, ANALYSIS_WAIT_SECS);
    },
    async changes(name) {
      await hand.cover(ANALYSES, false);
      return corpus.getChanges(db, actor, name, ANALYSIS_WAIT_SECS);
    },
    exportPages: async (name, format) => corpus.sheetText(await corpus.exportPages(db, actor, name), format),
  };
}

import { COMMAND_LINE as actor } from '@/lib/auth/actor';
import { digest, type Db } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import { counted } from '@/lib/formats/quantities';
import { ANALYSES } from '@/lib/jobs/analyses/define';
import { removeSome } from '@/lib/jobs/delete-corpus';
import { addRows } from '@/lib/jobs/imports/add';
import { cancelSome } from '@/lib/jobs/imports/cancel';
import { countOutdated, updatePageTypesOf } from '@/lib/jobs/update-page-types';
import { findCorpus } from '@/lib/store/lookup';
import * as corpus from '@/lib/use-cases';
import { forgetResumeKey, importFiles } from '@/lib/use-cases/imports/from-files';
import { fatal, note } from '../output';
import { Progress } from '../progress';
import { ANALYSIS_WAIT_SECS, WAIT_SECS, type Client, type Submission } from './client';
import { localSiteClient } from './local-sites';
import { CommandWorkers } from './workers';

export function withLocalClient(db: Db, use: (client: Client) => Promise<void>): Promise<void> {
  const workers = new CommandWorkers(db);
  return use(localClient(db, workers)).finally(() => workers.stop());
}

function localClient(db: Db, workers: CommandWorkers): Client {
  /** A corpus that this command made, which is deleted again if nothing is put in it. */
  let made: string | undefined;
  let mayRender = true;
  let adding: Promise<void> | undefined;
  async function unmake(): Promise<void> {
    if (!made) return;
    await corpus.deleteCorpus(db, actor, made);
    // No worker may come to take the further steps.
    while (!(await db.$transaction((tx) => removeSome(tx, made!))));
  }

  async function submit({ identity, inputs, access, ...request }: Submission): ReturnType<Client['submit']> {
    if (request.purpose === 'pages') {
      const isNew = await corpus.getCorpus(db, actor, request.corpus!).then(() => false, isUserError);
      if (isNew) made = (await corpus.ensureCorpus(db, actor, request.corpus!)).id;
    }
    const named = {
      ...request,
      access,
      name: inputs.map(({ name }) => name).join(', '),
      resumeKey: digest(JSON.stringify([request, identity, ...(access ? ['signed in'] : [])])),
    };
    mayRender = request.options.render !== 'never';
    const command = {
      network: await workers.network(),
      ensureWorker: (id: string) => workers.ensureWorker(id, mayRender),
    };
    return importFiles(db, actor, named, inputs, command).catch(async (error: unknown) => {
      await unmake();
      throw error;
    });
  }

  return {
    ...localSiteClient(db, workers),
    submit,
    async getImport(id, needsFarm) {
      const current = await corpus.getImport(db, actor, id);
      if (needsFarm && ['reading', 'adding', 'rendering'].includes(current.state))
        await workers.ensureWorker(id, mayRender);
      // There may be no worker, and this command starts none, so it adds the rows itself.
      if (!needsFarm && current.state === 'adding') adding ??= addRows(db, id).catch(fatal);
      if (current.cancelling) await workers.ensureWorker(id, false);
      return current;
    },
    async leave({ id, state }) {
      await adding;
      await forgetResumeKey(db, id);
      if (state === 'preview') {
        await corpus.cancelImport(db, actor, id);
        while (!(await db.$transaction((tx) => cancelSome(tx, id))));
        await unmake();
      }
      if (state !== 'rendering') return;
      const farm = await workers.farm();
      if (farm.length > 0) workers.sayWhatCannotApply(farm);
      else note('Nothing will render until `pagekin serve` or `pagekin worker` runs.');
    },
    rejections: (id, paging) => corpus.listRejections(db, actor, id, paging),
    failures: (id, paging) => corpus.listFailedInputs(db, actor, id, paging),
    answers: (id, paging) => corpus.listAnswers(db, actor, id, paging),
    startEvaluation: (name, input) => corpus.startEvaluation(db, actor, name, input),
    async getEvaluation(id) {
      await workers.ensureWorker(id, false);
      return corpus.getEvaluation(db, actor, id, WAIT_SECS);
    },
    async ensurePageTypes(name) {
      const { id } = await findCorpus(db, name);
      const total = await countOutdated(db, id);
      if (total === 0) return;
      // Upkeep would do this, but a command's own worker runs none, and a server's may not have got this far.
      note(`Working out the page types of ${counted(total, 'earlier capture')}. This is done once.`);
      const progress = new Progress();
      await updatePageTypesOf(db, id, (done) => progress.update('Page types', done, total));
    },
    async groups(name, filter) {
      await workers.ensureWorker(ANALYSES, false);
      return corpus.getGroups(db, actor, name, filter, ANALYSIS_WAIT_SECS);
    },
    async changes(name) {
      await workers.ensureWorker(ANALYSES, false);
      return corpus.getChanges(db, actor, name, ANALYSIS_WAIT_SECS);
    },
    async exportModel(name) {
      await workers.ensureWorker(ANALYSES, false);
      return [(await corpus.exportModel(db, actor, name, ANALYSIS_WAIT_SECS)).text];
    },
    exportPages: async (name, format) => corpus.sheetText(await corpus.exportPages(db, actor, name), format),
  };
}

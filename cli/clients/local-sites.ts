import { COMMAND_LINE as actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { ANALYSES } from '@/lib/jobs/analyses/define';
import * as use from '@/lib/use-cases';
import { ANALYSIS_WAIT_SECS, type ReportFormat, type SiteClient } from './client';
import type { CommandWorkers } from './workers';

export function localSiteClient(db: Db, workers: CommandWorkers): SiteClient {
  const partsOf = async (
    { sheet, html }: use.SiteExport,
    format: ReportFormat,
  ): ReturnType<SiteClient['exportSiteReport']> => (format === 'html' ? [await html()] : use.sheetText(sheet, format));
  return {
    startCrawl: (input) => use.startCrawl(db, actor, input),
    async getCrawl(id) {
      await workers.ensureWorker(id, true);
      return use.getCrawl(db, actor, id);
    },
    async siteReport(corpus) {
      await workers.ensureWorker(ANALYSES, false);
      return use.getSiteReport(db, actor, corpus, {}, ANALYSIS_WAIT_SECS);
    },
    exportSiteReport: async (corpus, format) => partsOf(await use.exportSiteReport(db, actor, corpus, {}), format),
    captureAgain: (corpus, options) => use.captureCorpusAgain(db, actor, corpus, options),
    checkMissingPaths: (corpus, input) => use.checkMissingPaths(db, actor, corpus, input),
    async compare(corpus, other) {
      await workers.ensureWorker(ANALYSES, false);
      return use.compareSites(db, actor, corpus, other, ANALYSIS_WAIT_SECS);
    },
    exportComparison: async (corpus, other, format) =>
      partsOf(await use.exportComparison(db, actor, corpus, other), format),
    listAccess: () => use.listSavedAccess(db, actor),
    saveAccess: (input) => use.saveAccess(db, actor, input),
    deleteAccess: (id) => use.deleteSavedAccess(db, actor, id),
  };
}

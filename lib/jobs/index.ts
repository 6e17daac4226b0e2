import { analysisJobs } from './analyses/run';
import { advanceCrawlJob } from './crawl/advance';
import { openCrawlJob } from './crawl/open';
import { deleteCorpusJob } from './delete-corpus';
import type { Job } from './define';
import { describeOutdatedJob } from './describe-outdated';
import { evaluateJob } from './evaluate';
import { abandonedImportJob } from './imports/abandoned';
import { cancelImportJob } from './imports/cancel';
import { importJob } from './imports/import';
import { checkLinksJob } from './links/check';
import { findLinksJob } from './links/find';
import { markupJob } from './capture/markup';
import { removeCategoryJob } from './remove-category';
import { bulkRenderJob } from './capture/bulk';
import { interactiveJob } from './capture/interactive';
import { trainJob } from './train';
import { maintenanceJob } from './maintenance';
import { endCheckJob } from './watch/end';
import { startChecksJob } from './watch/start';

/** Every kind of job. A worker's pools, its threads and a restore all read this list. */
export const JOBS: Job[] = [
  interactiveJob,
  bulkRenderJob,
  markupJob,
  importJob,
  cancelImportJob,
  abandonedImportJob,
  openCrawlJob,
  advanceCrawlJob,
  findLinksJob,
  checkLinksJob,
  startChecksJob,
  endCheckJob,
  trainJob,
  evaluateJob,
  deleteCorpusJob,
  removeCategoryJob,
  maintenanceJob,
  describeOutdatedJob,
  ...analysisJobs,
];

// The use cases that screens, the API and commands call. Workers import their steps file by file.
export { getBlocks, getComparison, getContent, getHistograms, getSimilar, getTriangles } from './analyses/of-captures';
export { getChanges, getGroups, getHealth, getReviewQueue } from './analyses/of-corpora';
export { capturePagesAgain, retryCapture } from './captures/again';
export { storeUpload } from './captures/sources';
export { getCapture, getPicture } from './captures/view';
export { createCategory, removeCategory, updateCategory } from './curation/categories';
export { createCorpus, deleteCorpus, ensureCorpus, getCorpus, listCorpora, updateCorpus } from './curation/corpora';
export { labelPages, listHistory } from './curation/labels';
export { getPage, listPages, setDeleted } from './curation/pages';
export {
  deleteEvaluation,
  getEvaluation,
  listEvaluationItems,
  listEvaluations,
  startEvaluation,
} from './evaluations/evaluations';
export { getFarm, retryFailures, setPaused } from './farm/status';
export { liveWorkers } from './farm/workers';
export { applyConflicts, cancelImport, confirmImport } from './imports/control';
export { startBatch, startImport } from './imports/start';
export { getImport, listFailedInputs, listImports, listRejections } from './imports/view';
export { parse } from './parse';
export { acceptPrediction } from './predictions/accept';
export { listAnswers } from './predictions/batch';
export { submitPrediction } from './predictions/submit';
export { getPrediction, listPredictions } from './predictions/view';
export { loadSamples, trySample } from './samples';
export * from './transfer/export';

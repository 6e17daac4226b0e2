export { colourAnglogramsOf, triangulationsOf } from '@/lib/describe';
export { auditCorpus } from './audit';
export * from './decide';
export {
  DEFAULT_KEYS,
  describePage,
  keyOf,
  LAYOUT_KEY,
  MARKUP_KEYS,
  readsScreenshot,
  STORED_KEYS,
} from './descriptors';
export { DUPLICATE_KEYS, nearDuplicates } from './duplicates';
export { evaluate } from './evaluate';
export { heldOutVerdicts } from './held-out';
export { explain } from './explain';
export { forgetDecoded, isPaywalled } from './features';
export { applyMap, checkGenreMap } from './genre-map';
export { groupByTemplate, TEMPLATE_KEYS } from './groups';
export type { TemplateGroup } from './groups';
export { histogramsOf } from './histograms';
export { MAP_KEYS, mapPages } from './map';
export { descriptorKeys } from './methods';
export { classify, decodeModel, encodeModel, MODEL_VERSION, trainModel } from './model';
export { NeighbourIndex } from './neighbours';
export type { IndexHit } from './neighbours';
export * from './page-types';
export { chooseTrainingSet, whatIsLacking } from './training-set';
export * from './types';
export { isNoneOfThese, uncertaintyOf } from './verdict';

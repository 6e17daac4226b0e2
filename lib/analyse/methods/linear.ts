// The `layout` and `full` methods: one linear classifier, over different descriptors.
import type { DescriptorKind, Features, FeatureSetName, Reason, RenderedPage } from '@/lib/describe';
import { fitFamiliarity, heldOutProbabilities, isFamiliar } from '@/lib/learn';
import { logitsOf, quantile, softmax, sum, trainClassifier } from '@/lib/learn';
import type { Classifier, Familiarity, TrainingExample } from '@/lib/learn';
import { keyOf, MARKUP_KEYS } from '../descriptors';
import { groupsOf, heldOutOf, labelsOf } from '../examples';
import { featureSetsIn, measuresIn, setsOf } from '../features';
import { termsOfLead, wordedTerms } from '../linear-reasons';
import { pageTypeOf } from '../page-types';
import { chancesOf, FIRST_TYPES, typeFeatures, type Borrowing } from '../page-types/borrowed';
import { LEARNED_TYPES, PAGE_TYPES, type LearnedType } from '../page-types/catalogue';
import { dot, fitMixes, fitOfType, mixLogits, type TypeMixes } from '../page-types/mixes';
import { NONE, type Descriptors, type Example, type HeldOut, type Method, type Verdict, type Modality } from '../types';
import { NONE_OF_THESE, verdictOf } from '../verdict';
import type { MethodDefinition } from './definition';

const UNFAMILIAR = 'The page is laid out unlike any that the model learned from.';

/** A confidence is unusually low if only this share of held-out pages got less, and it is under the cap. */
const LEAST_SURE_SHARE = 0.05;
const HIGHEST_SURE_FROM = 0.9;

/** A best logit is unusually low if only `LEAST_SURE_SHARE` of held-out pages got less, and it is this far under their median. */
const LOW_LOGIT_GAP = 2;
/** What the best logit counts beside the fit of the page's type, in turning a page away. */
const LOGIT_WEIGHT = 0.4;
/** What a model file of 0.2.0 asks of its `typeFits`. */
const LEAST_TYPE_FIT = 0.3;

/** What a linear model reads. */
export interface Inputs extends Borrowing {
  sets: FeatureSetName[];
  /** Empty unless it builds on the page-type model. The chances of these types are then its last feature set. */
  types: LearnedType[];
}

const MARKUP_INPUTS: Inputs = {
  sets: setsOf(MARKUP_KEYS.map(({ kind }) => kind)),
  types: LEARNED_TYPES,
  modality: 'markup',
};

export interface LinearModel {
  method: Method;
  labels: string[];
  /** The feature sets that it reads, in the classifier's order. Stored models fix this field's name. */
  signals: FeatureSetName[];
  classifier: Classifier;
  familiarity: Familiarity;
  /** Only a model that builds on the page-type model has this field and the next three. */
  mixes?: TypeMixes;
  /** A best logit under this speaks against every category. */
  lowLogit?: number;
  pageTypes?: LearnedType[];
  /** A confidence under this is unusually low for the model. */
  sureFrom?: number;
  /** A model file of 0.2.0 has this in place of `mixes`: by label and then type, how well they fit, from 0 to 1. */
  typeFits?: number[][];
  /** Its modality. Model files fix this field's name. */
  way?: Modality;
}

/** `kinds` must include `layout`, by which an unfamiliar page is recognised, and with `types` all that those read. */
export function linearMethod(kinds: DescriptorKind[], { types = false } = {}): MethodDefinition<LinearModel> {
  const inputs = { sets: setsOf(kinds), types: types ? LEARNED_TYPES : [] };
  return {
    keys: ({ modality }) => (modality === 'markup' ? MARKUP_KEYS : kinds.map((kind) => keyOf(kind))),
    maxExamples: 6000,
    // The model holds a weight for every pair of label and feature.
    maxLabels: 200,
    leaveOneOut: {
      countsCaptures: false,
      isAffordable: (examples, labels) => examples <= 250 && examples * labels <= 3000,
    },
    fit: (examples, { method, modality }) =>
      trainLinear(examples, method, modality === 'markup' ? MARKUP_INPUTS : inputs),
    classify,
    reasons,
    crossValidate: (examples, { modality }) => crossValidate(examples, modality === 'markup' ? MARKUP_INPUTS : inputs),
  };
}

export function trainLinear(examples: Example[], method: Method, inputs: Inputs): LinearModel {
  const labels = labelsOf(examples);
  const training = trainingExamplesOf(examples, labels, inputs);
  const familiarity = fitFamiliarity(
    examples.map(({ descriptors }) => measuresIn(descriptors)),
    training.map(({ label }) => label),
    training.map(({ group }) => group),
  );
  const { classifier, heldOut } = trainClassifier(training, labels.length);
  const model = { method, labels, signals: inputs.sets, classifier, familiarity, way: inputs.modality };
  if (inputs.types.length === 0) return model;
  const typed = training.map((example, at) => ({ ...example, chances: chancesOf(examples[at].descriptors, inputs) }));
  const categories = labels.flatMap((label, at) => (label === NONE ? [] : at));
  const own = [...heldOut].flatMap(([at, logits]) => (examples[at].label === NONE ? [] : [logits]));
  const confidences = own.map((logits) => Math.max(...softmax(logits)));
  const bests = own.map((logits) => Math.max(...categories.map((label) => logits[label])));
  const bars = own.length > 0 && {
    sureFrom: Math.min(HIGHEST_SURE_FROM, quantile(confidences, LEAST_SURE_SHARE)),
    lowLogit: Math.min(quantile(bests, LEAST_SURE_SHARE), quantile(bests, 0.5) - LOW_LOGIT_GAP),
  };
  return { ...model, mixes: fitMixes(typed, labels.length, categories), pageTypes: inputs.types, ...bars };
}

function trainingExamplesOf(examples: Example[], labels: string[], inputs: Inputs): TrainingExample[] {
  const groups = groupsOf(examples);
  return examples.map(({ descriptors, label }, at) => ({
    featureSets: featureSetsFor(inputs, descriptors),
    label: labels.indexOf(label),
    group: groups[at],
  }));
}

function featureSetsFor(inputs: Inputs, descriptors: Descriptors): Features[] {
  const borrowed = inputs.types.length > 0 ? [typeFeatures(chancesOf(descriptors, inputs))] : [];
  return [...featureSetsIn(descriptors, inputs.sets), ...borrowed];
}

function inputsOf({ signals, mixes, typeFits, pageTypes = FIRST_TYPES, way: modality }: LinearModel): Inputs {
  return { sets: signals, types: (mixes ?? typeFits) ? pageTypes : [], modality };
}

function crossValidate(examples: Example[], inputs: Inputs): HeldOut[] {
  const labels = labelsOf(examples);
  const answers = heldOutProbabilities(trainingExamplesOf(examples, labels, inputs), labels.length);
  return Array.from(answers, ([at, probabilities]) => heldOutOf(examples[at], verdictOf(labels, probabilities, null)));
}

function classify(model: LinearModel, descriptors: Descriptors): Verdict {
  const inputs = inputsOf(model);
  const logits = logitsOf(model.classifier, featureSetsFor(inputs, descriptors));
  const chances = inputs.types.length > 0 ? chancesOf(descriptors, inputs) : [];
  const added = model.mixes && mixLogits(model.mixes, chances);
  const whole = logits.map((logit, label) => logit + (added?.[label] ?? 0));
  const doubt = !fitsACategory(model, logits, whole, chances)
    ? NONE_OF_THESE
    : isFamiliar(model.familiarity, measuresIn(descriptors))
      ? null
      : UNFAMILIAR;
  return verdictOf(model.labels, softmax(whole), doubt, model.sureFrom);
}

/** `logits` are the classifier's, and `whole` has the type mixes' added. */
function fitsACategory(model: LinearModel, logits: number[], whole: number[], chances: number[]): boolean {
  const { labels, mixes, typeFits, lowLogit } = model;
  const ofCategories = (all: number[]): number[] => all.map((logit, at) => (labels[at] === NONE ? -Infinity : logit));
  const probabilities = softmax(ofCategories(whole));
  if (typeFits)
    return (
      dot(
        probabilities,
        typeFits.map((fits) => dot(fits, chances)),
      ) >= LEAST_TYPE_FIT
    );
  if (!mixes) return true;
  const lead = lowLogit === undefined ? 0 : Math.max(...ofCategories(logits)) - lowLogit;
  return fitOfType(mixes, chances, probabilities) + LOGIT_WEIGHT * lead >= 0;
}

function reasons(model: LinearModel, page: RenderedPage, descriptors: Descriptors, label: string): Reason[] {
  const inputs = inputsOf(model);
  const featureSets = featureSetsFor(inputs, descriptors);
  const terms = termsOfLead(model.classifier, featureSets, model.labels.indexOf(label));
  const worded = wordedTerms(page, model.signals, terms);
  if (inputs.types.length === 0) return worded;
  const { title } = PAGE_TYPES[pageTypeOf(descriptors, model.way).label];
  return [...worded, { text: `its likeliest page type is “${title}”`, weight: sum(terms.at(-1)!.values()), boxes: [] }];
}

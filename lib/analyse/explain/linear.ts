// A linear model's lead for a label is a sum over measures and tokens. This gathers the terms by what they are about.
import { BAGS, hashToken, itemsByRole, layoutParts, lookOf } from '@/lib/describe';
import type { LayoutPart, Look, Tokeniser } from '@/lib/describe';
import { contributions, sum } from '@/lib/learn';
import type { Box, Snapshot } from '@/lib/snapshot';
import { probabilitiesOf } from '../linear-model';
import type { LinearModel } from '../linear-model';
import { blockIn } from '../signals';
import type { Descriptors, Signal } from '../types';
import { layoutSignal, wordSignal } from './wording';
import type { WordBag } from './wording';

type Subject = LayoutPart['subject'];

const TOKENS_NAMED = 4;

export function linearEvidence(
  model: LinearModel,
  snapshot: Snapshot,
  descriptors: Descriptors,
  label: string,
): Signal[] {
  const look = lookOf(snapshot);
  const lead = leadOver(model, descriptors, label);
  const subjects = new Map<Subject, number>();
  const credit = (subject: Subject, weight: number): void => {
    const key = subject === 'card' || subject === 'row' ? 'repeats' : subject;
    subjects.set(key, (subjects.get(key) ?? 0) + weight);
  };
  const ofWords = model.signals.flatMap((name, block): Signal[] => {
    const terms = contributions(model.classifier, block, blockIn(descriptors, name), lead);
    if (name === 'measures') creditMeasures(look, terms, credit);
    else if (name === 'sequences' || name === 'shapes') creditPatterns(look, BAGS.patterns[name], terms, credit);
    else return [strongestTokens(look, name, terms)];
    return [];
  });
  return [...ofWords, ...[...subjects].map(([subject, weight]) => ({ ...layoutSignal(look, subject), weight }))];
}

/** The label's logit, less those of its rivals in proportion to their chances. */
function leadOver(model: LinearModel, descriptors: Descriptors, label: string): number[] {
  const own = model.labels.indexOf(label);
  const rivals = probabilitiesOf(model, descriptors).with(own, 0);
  return rivals.map((chance) => -chance / (sum(rivals) || 1)).with(own, 1);
}

type Credit = (subject: Subject, weight: number) => void;

function creditMeasures(look: Look, terms: Map<number, number>, credit: Credit): void {
  const subjects = layoutParts(look).flatMap(({ subject, measures }) => measures.map(() => subject));
  for (const [measure, weight] of terms) credit(subjects[measure], weight);
}

/** A pattern counts toward the roles of the items that it starts at. */
function creditPatterns(look: Look, tokenise: Tokeniser, terms: Map<number, number>, credit: Credit): void {
  const roles = new Map(Object.values(itemsByRole(look)).flatMap((items) => items.map(({ box, role }) => [box, role])));
  for (const { weight, boxes } of tokensOf(look, tokenise, terms)) {
    for (const box of boxes) credit(roles.get(box) ?? 'page', weight / boxes.length);
  }
}

function strongestTokens(look: Look, name: WordBag, terms: Map<number, number>): Signal {
  const strongest = tokensOf(look, BAGS.words[name], terms)
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TOKENS_NAMED);
  // A box as large as a screen points at nothing.
  const boxes = strongest.flatMap((token) => token.boxes).filter(({ height }) => height < 768);
  const tokens = strongest.map(({ text }) => text);
  return { text: wordSignal(name, tokens), weight: sum(terms.values()), boxes };
}

/** The model knows only hashes, so the tokens are read off the page again. */
function tokensOf(look: Look, tokenise: Tokeniser, terms: Map<number, number>): Signal[] {
  const tokens = new Map<number, Signal>();
  tokenise(look, (text: string, box?: Box | null) => {
    const hash = hashToken(text);
    if (!terms.has(hash)) return;
    if (!tokens.has(hash)) tokens.set(hash, { text, weight: terms.get(hash)!, boxes: [] });
    if (box) tokens.get(hash)!.boxes.push(box);
  });
  return [...tokens.values()];
}

// A linear model's lead for a label is a sum over measures and tokens. This gathers the terms by what they are about.
import { BAGS, hashToken, itemsByRole, layoutParts, lookOf } from '@/lib/describe';
import type { LayoutPart, Look, Tokeniser } from '@/lib/describe';
import { contributions, groupBy, sum } from '@/lib/learn';
import { VIEWPORT } from '@/lib/snapshot';
import type { Box, Snapshot } from '@/lib/snapshot';
import { probabilitiesOf } from '../linear-model';
import type { LinearModel } from '../linear-model';
import { blockIn, isPattern } from '../signals';
import type { Descriptors, Signal } from '../types';
import { layoutSignal, SOURCES, wordSignal } from './wording';
import type { Source } from './wording';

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
  const tokens = new Map<Source, Signal[]>();
  model.signals.forEach((name, block) => {
    const terms = contributions(model.classifier, block, blockIn(descriptors, name), lead);
    if (name === 'measures') creditMeasures(look, terms, credit);
    else if (isPattern(name)) creditPatterns(look, BAGS.patterns[name], terms, credit);
    else tokens.set(SOURCES[name], [...(tokens.get(SOURCES[name]) ?? []), ...tokensOf(look, BAGS.words[name], terms)]);
  });
  return [
    ...[...tokens].map(([source, own]) => strongestTokens(source, own)),
    ...[...subjects].map(([subject, weight]) => ({ ...layoutSignal(look, subject), weight })),
  ];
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

function strongestTokens(source: Source, tokens: Signal[]): Signal {
  const totalOf = (some: Signal[]): number => sum(some.map(({ weight }) => weight));
  const strongest = [...groupBy(tokens, ({ text }) => text)]
    .filter(([, alike]) => totalOf(alike) > 0)
    .sort(([, a], [, b]) => totalOf(b) - totalOf(a))
    .slice(0, TOKENS_NAMED);
  const boxes = strongest.flatMap(([, alike]) => alike.flatMap((token) => token.boxes));
  return {
    text: wordSignal(
      source,
      strongest.map(([text]) => text),
    ),
    weight: totalOf(tokens),
    // A box as tall as a screen points at nothing.
    boxes: boxes.filter(({ height }) => height < VIEWPORT.height),
  };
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

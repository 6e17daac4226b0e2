import { sum } from '@/lib/learn';
import type { Snapshot } from '@/lib/snapshot';
import type { Model } from '../model';
import type { Descriptors, Signal } from '../types';
import { linearEvidence } from './linear';
import { paperEvidence } from './paper';

const MAX_SIGNALS = 6;
const MAX_BOXES = 60;
const MIN_SHARE = 0.02;

/** The strongest reasons to give the page this label, strongest first. */
export function explain(model: Model, snapshot: Snapshot, descriptors: Descriptors, label: string): Signal[] {
  if (!model.labels.includes(label)) return [];
  const evidence =
    model.method === 'paper'
      ? paperEvidence(model, snapshot, descriptors, label)
      : linearEvidence(model, snapshot, descriptors, label);
  const inFavour = evidence.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  const total = sum(inFavour.map(({ weight }) => weight));
  return inFavour
    .slice(0, MAX_SIGNALS)
    .map(({ text, weight, boxes }) => ({
      text,
      weight: weight / total,
      boxes: [...new Set(boxes)].slice(0, MAX_BOXES),
    }))
    .filter(({ weight }) => weight >= MIN_SHARE);
}

import { renderedPage } from '@/lib/describe';
import { asMarkup } from '@/lib/markup';
import type { Snapshot } from '@/lib/snapshot';
import { METHOD_TABLE } from './methods';
import type { Model } from './model';
import { signalsOf } from './signals';
import type { Descriptors, Pixels, Signal } from './types';

/** The strongest reasons to give the page this label, strongest first. */
export function explain(
  model: Model,
  snapshot: Snapshot,
  descriptors: Descriptors,
  label: string,
  screenshot?: Pixels,
): Signal[] {
  if (!model.labels.includes(label)) return [];
  // A model for markup reads a cruder layout than the screenshot's, so its reasons have no place there.
  const isForMarkup = 'way' in model && model.way === 'markup';
  const page = renderedPage(isForMarkup ? asMarkup(snapshot) : snapshot, screenshot);
  const signals = signalsOf(METHOD_TABLE[model.method].reasons(model, page, descriptors, label));
  return isForMarkup ? signals.map((signal) => ({ ...signal, boxes: [] })) : signals;
}

import { visibleBoxes } from '@/lib/snapshot';
import type { Snapshot } from '@/lib/snapshot';
import { markContent } from './content';
import { contextOf } from './context';
import { elementItems } from './element-items';
import { repeatsOf } from './repeats';
import { commonestFontSize, textItems } from './text-items';
import type { Look } from './types';

export * from './focus';
export { bare } from './headline';
export * from './roles';
export * from './types';

const looks = new WeakMap<Snapshot, Look>();

/** Worked out once for all who read a snapshot, so none may change it. */
export function lookOf(snapshot: Snapshot): Look {
  if (!looks.has(snapshot)) looks.set(snapshot, workOutLook(snapshot));
  return looks.get(snapshot)!;
}

function workOutLook(snapshot: Snapshot): Look {
  const visible = visibleBoxes(snapshot);
  const context = contextOf(snapshot);
  const fontSize = commonestFontSize(snapshot, visible.texts);
  const items = [
    ...textItems(snapshot, visible.texts, context, fontSize),
    ...elementItems(snapshot, visible.elements, context).map((item) => ({ item, order: item.element })),
  ]
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
  const headline = markContent(items, snapshot, context.inside);
  const repeats = repeatsOf(snapshot, visible.elements, items);
  return { snapshot, boxes: visible.elements, inside: context.inside, items, repeats, fontSize, headline };
}

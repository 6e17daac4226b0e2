import { visibleBoxes } from '@/lib/snapshot';
import type { Snapshot } from '@/lib/snapshot';
import { contextOf, IN } from './context';
import { elementItems } from './element-items';
import { repeatsOf } from './repeats';
import { commonestFontSize, textItems } from './text-items';
import type { Item, Look } from './types';

export * from './roles';
export * from './types';

export function lookOf(snapshot: Snapshot): Look {
  const visible = visibleBoxes(snapshot);
  const context = contextOf(snapshot);
  const fontSize = commonestFontSize(snapshot, visible.texts);
  const items = [
    ...textItems(snapshot, visible.texts, context, fontSize),
    ...elementItems(snapshot, visible.elements, context).map((item) => ({ item, order: item.element })),
  ]
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
  markMain(items, context.inside);
  const repeats = repeatsOf(snapshot, visible.elements, items);
  return { snapshot, boxes: visible.elements, items, repeats, fontSize, headline: headlineOf(items) };
}

/** The content is what the page's landmarks do not call furniture, from a little before its headline on. */
function markMain(items: Item[], inside: Uint16Array): void {
  const own = items.filter(({ element }) => !(inside[element] & IN.furniture));
  const candidates = own.length >= items.length / 20 ? own : items;
  const title = candidates.find(({ role }) => role === 'title');
  const start = title ? candidates.indexOf(title) : 0;
  candidates.forEach((item, index) => {
    item.main = index >= start || start > 0.8 * candidates.length || item.box.y > title!.box.y - 200;
  });
}

function headlineOf(items: Item[]): Item | null {
  const main = items.filter((item) => item.main);
  return main.find(({ role }) => role === 'title') ?? main.find(({ role }) => role === 'heading') ?? main[0] ?? null;
}

// Every request here names the pages as the screen showed them, so that nobody's newer change is overwritten unseen.
import { NONE } from '@/lib/analyse/types';
import { nameKey } from '@/lib/formats/names';
import { counted, number } from '@/lib/quantities';
import type { AcceptedGuesses, LabelChoice, Labelled, Labelling, PageVersion, SeenPage } from '@/lib/schemas';
import { api } from './api';
import { tell } from './messages';

/** A category that the screen showed, or a name that was just typed. */
export interface Label {
  id?: string;
  name: string;
}

export type Choice = Label & { colour: string | null; description?: string };

/** The categories to choose from, of which "none of these" is the last. It is made when it is first given. */
export function withNone(categories: Choice[]): Choice[] {
  return [
    ...categories.filter((category) => !isNone(category)),
    categories.find(isNone) ?? { name: NONE, colour: null },
  ];
}

function isNone({ name }: Label): boolean {
  return nameKey(name) === nameKey(NONE);
}

export function asSeen({ id, version, deleted }: SeenPage): SeenPage {
  return { id, version, deleted: deleted ?? false };
}

/** A known category goes by its id, which still holds after a colleague has renamed it. */
export function choiceOf(label: Label | null): LabelChoice {
  return label?.id ? { categoryId: label.id } : { category: label?.name ?? null };
}

/** Null takes the labels off. Returns the pages' new versions. */
export async function saveLabels(corpusId: string, pages: SeenPage[], label: Label | null): Promise<PageVersion[]> {
  return (await send(corpusId, { pages: pages.map(asSeen), ...choiceOf(label) })).pages;
}

/** Labels those of the pages that lack the label, and offers to give each its old label back. */
export async function labelWithUndo(
  corpusId: string,
  pages: SeenPage[],
  label: Label | null,
  afterUndo?: () => unknown,
): Promise<void> {
  const { undo } = await send(corpusId, { pages: pages.map(asSeen), ...choiceOf(label), confirm: false });
  const [count, left] = [counted(undo.length, 'page'), pages.length - undo.length];
  const already = left > 0 ? ` ${counted(left, 'page')} had that label already.` : '';
  tell(
    label ? `Labelled ${count} “${label.name}”.${already}` : `Took the label off ${count}.`,
    undo.length > 0 ? () => send(corpusId, { pages: undo }).finally(afterUndo) : undefined,
  );
}

export async function acceptWithUndo(corpusId: string, body: Record<string, string | undefined>): Promise<void> {
  const { undo, left } = await api<AcceptedGuesses>('POST', `/corpora/${corpusId}/guesses/accept`, body);
  const more = left > 0 ? ` Accept again for the other ${number(left)}.` : '';
  tell(
    `Accepted ${counted(undo.length, 'guess', 'guesses')}, marked as the model’s.${more}`,
    undo.length > 0 ? () => send(corpusId, { pages: undo }) : undefined,
  );
}

/** Deletes or restores pages, and offers to undo that. */
export async function setDeletedWithUndo(
  corpusId: string,
  pages: SeenPage[],
  deleted: boolean,
  afterUndo?: () => unknown,
): Promise<void> {
  await moveAll(corpusId, pages, deleted);
  tellDeleted(corpusId, pages, deleted, afterUndo);
}

export function tellDeleted(corpusId: string, pages: SeenPage[], deleted: boolean, afterUndo?: () => unknown): void {
  tell(`${deleted ? 'Deleted' : 'Restored'} ${counted(pages.length, 'page')}.`, () =>
    moveAll(corpusId, pages, !deleted).finally(afterUndo),
  );
}

function moveAll(corpusId: string, pages: SeenPage[], deleted: boolean): Promise<unknown> {
  const body = { pages: pages.map(({ id, version }) => ({ id, version })) };
  return api('POST', `/corpora/${corpusId}/pages/${deleted ? 'delete' : 'restore'}`, body);
}

function send(corpusId: string, body: Labelling): Promise<Labelled> {
  return api('POST', `/corpora/${corpusId}/labels`, body);
}

import { useRouter } from 'next/navigation';
import { useRef, useState } from 'react';
import { isReachable } from '@/app/_client/api';
import { useAnalysis, type AnalysisState } from '@/app/_client/hooks';
import type { Label } from '@/app/_client/labels';
import { useStore } from '@/app/_client/store';
import { REVIEW_BATCH, type ReviewItem } from '@/lib/schemas';
import { outboxOf, type Save } from './outbox';

/** More pages are asked for when no more than this many are left. The model has learned meanwhile. */
const RUNNING_LOW = 4;
const MOST_PAGES = 100;

interface Step {
  item: ReviewItem;
  /** Null for a skip. */
  label: Label | null;
}

export interface ReviewQueue {
  analysis: AnalysisState<ReviewItem[]>;
  current: ReviewItem | undefined;
  next: ReviewItem | undefined;
  steps: Step[];
  /** Saves that failed. They stay until they are sent again or given up. */
  unsaved: Save[];
  /** Null skips the page. */
  decide(label: Label | null): void;
  undo(): void;
  retry(): void;
  giveUp(save: Save): void;
  /** Goes to the head of a new order, after this person has changed what is suggested. Never rejects. */
  startAfresh(): Promise<void>;
}

/** People who share an account, or have none, are told apart by their browsers. */
function reviewer(): string {
  return (localStorage.reviewer ??= Math.random().toString(36).slice(2)) as string;
}

export function useQueue(corpusId: string, spotCheck: boolean): ReviewQueue {
  const router = useRouter();
  const path = `/corpora/${corpusId}/review`;
  // Skipped pages stay among this person's, and so must not use up the places of new ones.
  const skipped = useRef(0);
  const query = (): Record<string, string | number> => ({
    reviewer: reviewer(),
    limit: Math.min(MOST_PAGES, REVIEW_BATCH + skipped.current),
  });
  const analysis = useAnalysis<ReviewItem[]>(path, { spotCheck: String(spotCheck) }, query);
  const outbox = outboxOf(corpusId);
  const saves = useStore(outbox.saves);
  const [steps, setSteps] = useState<Step[]>([]);
  // These come first, whatever a new order says: the page on the screen must not change while someone is judging it.
  const [pinned, setPinned] = useState<ReviewItem[]>([]);

  const passed = new Set([...steps.map(({ item }) => item), ...pinned, ...saves].map(({ page }) => page.id));
  const waiting = (analysis.result ?? []).filter(({ page }) => !passed.has(page.id) && !outbox.hasLabelled(page));
  const [current, next] = [...pinned, ...waiting];
  if (current && pinned.length === 0) setPinned([current]);
  const unsaved = saves.filter(({ failure }) => failure);

  async function send(save: Save, reorder: boolean): Promise<void> {
    // A refusal may mean that the categories have changed, so the screen is read afresh after one too.
    if (!(await outbox.add(save)) && !(await isReachable())) return;
    router.refresh();
    if (reorder) await analysis.refresh();
  }

  function decide(label: Label | null): void {
    if (!current) return;
    setSteps([...steps, { item: current, label }]);
    setPinned(pinned.slice(1));
    const runsLow = waiting.length <= RUNNING_LOW;
    if (label) return void send({ page: current.page, label }, runsLow);
    skipped.current++;
    if (runsLow) void analysis.refresh();
  }

  function undo(): void {
    const last = steps.at(-1);
    if (!last) return;
    setSteps(steps.slice(0, -1));
    setPinned([last.item, ...pinned]);
    if (last.label) void send({ page: last.item.page, label: null }, false);
  }

  function retry(): void {
    for (const save of unsaved) if (save.failure?.retryable) void send(save, !current);
  }

  /** The page returns to the queue, if it still has no label. */
  function giveUp(save: Save): void {
    void analysis.refresh().then(() => {
      outbox.remove(save);
      setSteps((all) => all.filter(({ item }) => item.page.id !== save.page.id));
    });
  }

  async function startAfresh(): Promise<void> {
    await analysis.refresh();
    setPinned([]);
  }

  return { analysis, current, next, steps, unsaved, decide, undo, retry, giveUp, startAfresh };
}

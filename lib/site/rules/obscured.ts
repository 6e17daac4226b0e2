// What the rules about text that cannot be read share.
import { sum } from '@/lib/learn';
import { union } from '@/lib/snapshot';
import { evidence, quoted, type Problem } from '../check/rule';
import type { Page } from '../check/site';

/** Less than a line may be a badge or a decoration. */
const LEAST_CHARS = 40;

/** The text that is obscured in this way, and was not before. `how` completes "The text …". */
export function newlyObscured(
  kind: 'covered' | 'faint',
  how: string,
  now: Page,
  old: Page | undefined,
): Problem | null {
  const known = old?.facts.layout[kind] ?? [];
  const texts = new Set(known.map(({ text }) => text));
  const runs = now.facts.layout[kind].filter(({ text }) => !texts.has(text));
  const more = sum(now.facts.layout[kind].map(({ chars }) => chars)) - sum(known.map(({ chars }) => chars));
  if (runs.length === 0 || (more < LEAST_CHARS && !(more > 0 && runs.some(({ key }) => key)))) return null;
  const first = runs.find(({ key }) => key) ?? runs[0];
  const was = old?.facts.passages.find(({ text, box }) => box && text.includes(first.text.replace(/…$/, '')));
  return {
    message: `The text ${quoted(first.text)}${runs.length > 1 ? ', and more,' : ''} ${how}.`,
    before: evidence(was?.text, was?.box),
    after: evidence(
      runs.map(({ text }) => text).join(' '),
      runs
        .map(({ box }) => box!)
        .filter(({ y }) => Math.abs(y - first.box!.y) < 600)
        .reduce(union),
    ),
  };
}

export function unseenPart({ picture, facts }: Page): { notChecked: string }[] {
  const isBelow = ({ box }: { box: { y: number } | null }): boolean => box !== null && box.y > (picture?.height ?? 0);
  return facts.passages.some(isBelow)
    ? [{ notChecked: 'The screenshot does not reach the end of a long page, and only what it shows is judged.' }]
    : [];
}

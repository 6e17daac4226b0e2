// Compares how two captures of a page look, whatever they say. Only text that both have is looked at, so neither
// lost content nor new content counts.
import { groupBy, sum } from '@/lib/learn';
import type { PageFacts } from '../facts';

const SHIFT_PX = 8;
/** New words in a menu or a table push their neighbours along. Less shifting than this is put down to that. */
const LEAST_SHIFTED_SHARE = 0.25;
const SHIFT_COST = 0.5;
const LEAST_SCORE = 0.01;

interface Run {
  content: number;
  appearance: string;
  weight: number;
  /** The left edge of the box that it flows in. */
  left: number;
}

/** From 0 for the same look, to 1 when all of the text has other type or colours. */
export function compareDesign(before: PageFacts, after: PageFacts): number {
  const detailed = before.version > 1 && after.version > 1;
  const [olds, news] = [before, after].map((facts) => runsOf(facts, detailed));
  const byContent = groupBy(news, ({ content }) => content);
  const byAppearance = groupBy(news, ({ appearance }) => appearance);
  const lefts = new Map(
    [...byAppearance].map(([appearance, own]) => [appearance, [...new Set(own.map(({ left }) => left))]]),
  );
  const shared = olds.filter(({ content }) => byContent.has(content));

  // Where no text is shared, a style counts as kept if the newer capture uses it at all.
  const isRestyled = ({ content, appearance }: Run): boolean =>
    shared.length > 0
      ? !byContent.get(content)!.some((twin) => twin.appearance === appearance)
      : !byAppearance.has(appearance);
  // A card that moves up a place in its grid stands where another did, and so has not shifted.
  const isShifted = (run: Run): boolean =>
    !lefts.get(run.appearance)?.some((left) => Math.abs(left - run.left) <= SHIFT_PX);

  const runs = shared.length > 0 ? shared : olds;
  const restyled = shareOf(runs, isRestyled);
  const shifted = shareOf(runs, (run) => !isRestyled(run) && isShifted(run));
  const score = restyled + (restyled > 0 || shifted >= LEAST_SHIFTED_SHARE ? SHIFT_COST * shifted : 0);
  return score > 0 ? Math.max(LEAST_SCORE, score) : 0;
}

function runsOf({ design }: PageFacts, detailed: boolean): Run[] {
  const styles = design.styles.map(([basics, details]) => (detailed ? basics + details : basics));
  return design.runs.map(([content, style, weight, left]) => ({ content, appearance: styles[style], weight, left }));
}

/** Each style counts by the root of its amount of text, so that a long story does not hide a new header. */
function shareOf(runs: Run[], holds: (run: Run) => boolean): number {
  const styles = [...groupBy(runs, ({ appearance }) => appearance).values()].map((own) => {
    const all = sum(own.map(({ weight }) => weight));
    return { stake: Math.sqrt(all), share: sum(own.filter(holds).map(({ weight }) => weight)) / all };
  });
  return sum(styles.map(({ stake, share }) => stake * share)) / (sum(styles.map(({ stake }) => stake)) || 1);
}

import { number } from '@/lib/quantities';
import { SCREENS } from '@/lib/render-request';
import { evidence, type Rule } from '../check/rule';

/** A scroll bar's width, or a grid's negative margin, goes unnoticed. */
const SLACK_PX = 24;
/** A page that was too wide already must have grown by this much. */
const GROWTH = 1.25;

export const overflow: Rule = {
  severity: 'warning',
  reads: 'browser',
  says: ['is wider than the screen', 'are wider than the screen'],
  advice: 'Visitors must scroll sideways or zoom. Look for a fixed width, and on a phone for the viewport tag.',
  ofPage(now, old) {
    const screen = SCREENS[now.site.device].width;
    const [{ width, widest }, was] = [now.facts.layout, old?.facts.layout.width ?? 0];
    if (width <= screen + SLACK_PX || (was > screen + SLACK_PX && width < GROWTH * was)) return null;
    return {
      message: `It is ${number(width)} px wide, on a screen of ${number(screen)} px.`,
      before: evidence(old && `${number(was)} px`),
      after: evidence(`${number(width)} px`, widest),
    };
  },
};

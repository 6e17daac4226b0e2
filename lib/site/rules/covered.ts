import { OLD_SNAPSHOT, type Rule } from '../check/rule';
import { newlyObscured, unseenPart } from './obscured';

export const covered: Rule = {
  severity: 'error',
  reads: 'browser',
  says: ['has text that is covered', 'have text that is covered'],
  advice: 'A picture or a box lies over the text. Look at its position and its z-index.',
  ofPage(now, old) {
    if (now.facts.version < 5) return OLD_SNAPSHOT;
    const problem = newlyObscured('covered', 'is covered by something else', now, old);
    return problem ?? unseenPart(now);
  },
};

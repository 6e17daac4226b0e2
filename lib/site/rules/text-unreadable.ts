import type { Rule } from '../check/rule';
import { newlyObscured, unseenPart } from './obscured';

export const textUnreadable: Rule = {
  severity: 'error',
  reads: 'browser',
  says: ['has text that cannot be read', 'have text that cannot be read'],
  advice: 'The text is too faint against its background, or too small. Look for a missing background or colour.',
  ofPage: (now, old) => newlyObscured('faint', 'is too faint or too small to read', now, old) ?? unseenPart(now),
};

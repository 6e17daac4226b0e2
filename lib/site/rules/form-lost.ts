import { counted } from '@/lib/quantities';
import { evidence, type Problem, type Rule } from '../check/rule';
import type { Form, PageFacts } from '../facts';

const SEARCH = /search|such|busca|recherch|cerca|zoek|поиск|検索|搜索/i;

export const formLost: Rule = {
  severity: 'error',
  says: ['has lost a form', 'have lost a form'],
  advice: 'Visitors can no longer send what it asked for. See whether its plug-in, script or embed is missing.',
  ofChange({ old, now, content }) {
    // A form that a new theme's header or footer lacks is one decision, so the home page alone reports it.
    const countsFrame = !content.rebuilt || now.site.isHome(now.finalAddress);
    return lostForms(old.facts, now.facts).flatMap(({ form, problem }) => (form.main || countsFrame ? problem : []));
  },
};

export function lostForms(old: PageFacts, now: PageFacts): { form: Form; problem: Problem }[] {
  const wanted = old.forms.filter(({ usable }) => usable > 0).sort((a, b) => b.usable - a.usable);
  const left = new Set(now.forms);
  return wanted.flatMap((form) => {
    const { kind, usable, main, box } = form;
    // A theme may put the forms of its header and footer behind a button, or keep one of two.
    const fieldsIn = (other: Form): number => (main && kind !== 'search form' ? other.usable : other.fields);
    const [best] = [...(main && kind === 'contact form' ? left : now.forms)]
      .filter((other) => other.kind === kind)
      .sort((a, b) => fieldsIn(b) - fieldsIn(a));
    left.delete(best);
    const kept = best ? fieldsIn(best) : 0;
    if (2 * kept > usable || (kept > 0 && usable - kept < 2)) return [];
    if (
      kind === 'search form' &&
      [...now.controls, ...now.links].some(({ text }) => SEARCH.test(text) && text.length < 20)
    )
      return [];
    const unlike =
      !best && main
        ? now.forms.find((other) => other.main && other.usable > 0 && !wanted.some((one) => one.kind === other.kind))
        : undefined;
    if (unlike && unlike.usable >= usable) return [];
    const rest = best ?? unlike;
    const what = !rest ? 'is gone' : rest.usable > 0 ? 'has lost fields' : 'is hidden or disabled';
    const problem: Problem = {
      message: `Its ${kind} ${what}.`,
      subject: kind,
      severity: main && kind !== 'search form' ? 'error' : 'warning',
      before: evidence(counted(usable, 'field'), box),
      after: evidence(rest && counted(rest.usable, 'field'), rest?.box),
    };
    return { form, problem };
  });
}

import { changesSomething, signsOut } from '@/lib/formats/unsafe-links';
import { readablePath } from '@/lib/formats/urls';
import { evidence, quoted, type NotChecked, type Problem, type Rule } from '../check/rule';
import type { Link } from '../facts';
import { UNKNOWN_PAST } from './failures';

const NOT_ASKED = {
  notChecked: 'Some links lead to pages or files that the site was not asked for, or would not give.',
};

export const linkBroken: Rule = {
  severity: 'warning',
  says: ['has a broken link', 'have broken links'],
  advice: 'Visitors who follow the link get an error. Restore what it leads to, or correct the link.',
  ofPage(now, old) {
    const problems = new Map<string, Problem | NotChecked>();
    const wasBroken = ({ address }: Link): boolean => Boolean(old!.site.targetOf(address)?.fault);
    for (const link of now.facts.links) {
      const { address, text, box, main } = link;
      if (!address.startsWith('/') || problems.has(address)) continue;
      const target = now.site.targetOf(address);
      if (!target && !problems.has('') && !isNeverAsked(link)) problems.set('', NOT_ASKED);
      if (!target?.fault) continue;
      const olds = old?.facts.links ?? [];
      const was = olds.find((other) => other.address === address) ?? olds.find((other) => text && other.text === text);
      const earlier = old?.site.targetOf(address);
      if (was && wasBroken(was)) continue;
      // A site may refuse a file to all but browsers, so a refusal counts only where it is new.
      if (!earlier && (was?.address === address || target.isRefusal)) {
        problems.set(address, target.isRefusal ? NOT_ASKED : UNKNOWN_PAST);
        continue;
      }
      problems.set(address, {
        message: `Its link ${text && `${quoted(text)} `}leads to ${readablePath(address)}, which ${target.fault}.`,
        subject: address,
        severity: main && was ? 'error' : 'warning',
        before: evidence(was?.address, was?.box),
        after: evidence(address, box),
        broken: address,
      });
    }
    return [...problems.values()];
  },
};

function isNeverAsked({ address, text }: Link): boolean {
  const url = `http://site.invalid${address}`;
  return address.startsWith('/cdn-cgi/') || signsOut(url, text) || changesSomething(url, text, false);
}

// Runs every rule on one address.
import { createHash } from 'node:crypto';
import { RULE_NAMES, type RuleName, type Severity, type Template } from '@/lib/schemas';
import type { ContentDifference } from '../compare/content';
import { RULES } from '../rules';
import type { Problem, Visit } from './rule';
import type { Page } from './site';

export interface Found extends Problem {
  rule: RuleName;
  severity: Severity;
  /** Stands for it in approvals. */
  key: string;
}

/** All that the rules said of one address. */
export interface Checked {
  path: string;
  template: Template | undefined;
  problems: Found[];
  notChecked: { rule: RuleName; reason: string }[];
}

export function check(visit: Visit, now?: Page, old?: Page, content?: ContentDifference): Checked {
  const { path, before, after, site, oldSite } = visit;
  const checked: Checked = {
    path,
    template: before ? oldSite!.templateOf(before) : after && site.templateOf(after),
    problems: [],
    notChecked: [],
  };
  const change = now && old && content && { ...visit, now, old, content };
  for (const name of RULE_NAMES) {
    const rule = RULES[name];
    const verdicts = [
      rule.ofAddress?.(visit),
      now && rule.ofPage?.(now, old, visit),
      change && rule.ofChange?.(change),
    ];
    for (const verdict of verdicts.flat()) {
      if (!verdict) continue;
      if ('notChecked' in verdict) checked.notChecked.push({ rule: name, reason: verdict.notChecked });
      else
        checked.problems.push({
          ...verdict,
          rule: name,
          severity: verdict.severity ?? rule.severity,
          key: keyOf(path, name, verdict),
        });
    }
  }
  if (now)
    for (const { address } of now.facts.pictures)
      if (now.exchange && !now.exchange.failures.some(({ url }) => url.endsWith(address))) site.working.add(address);
  return checked;
}

function keyOf(path: string, rule: RuleName, { subject = '' }: Problem): string {
  return createHash('sha256')
    .update(JSON.stringify([path, rule, subject]))
    .digest('base64url')
    .slice(0, 16);
}

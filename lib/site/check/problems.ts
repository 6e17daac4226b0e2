// Runs every rule on one address.
import { createHash } from 'node:crypto';
import { sum } from '@/lib/learn';
import { RULE_NAMES, type RuleName, type Severity, type Template } from '@/lib/schemas';
import type { ContentDifference } from '../compare/content';
import { RULES } from '../rules';
import { NOT_RENDERED, TWO_WAYS, type NotChecked, type Problem, type Visit } from './rule';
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
    const obstacle = now && obstacleTo(name, now, old);
    const verdicts = obstacle
      ? [obstacle]
      : [rule.ofAddress?.(visit), now && rule.ofPage?.(now, old, visit), change && rule.ofChange?.(change)];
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
      if (now.rendered && now.exchange && !now.exchange.failures.some(({ url }) => url.endsWith(address)))
        site.working.add(address);
  return checked;
}

function obstacleTo(name: RuleName, now: Page, old: Page | undefined): NotChecked | null {
  const { reads, ofPage, ofChange } = RULES[name];
  if (reads === 'browser' && (ofPage || old)) return now.rendered && old?.rendered !== false ? null : NOT_RENDERED;
  if (!old || !ofChange || old.rendered === now.rendered) return null;
  if (old.lacksContent || now.lacksContent) return TWO_WAYS;
  // No style or script of a page whose markup is enough accounts for the loss of most of its words.
  const isEmptied = name === 'content-lost' && mainWords(now) < mainWords(old) / 3;
  return reads === 'head' || isEmptied ? null : TWO_WAYS;
}

function mainWords({ facts }: Page): number {
  return sum(facts.passages.map(({ main, words }) => (main ? words : 0)));
}

function keyOf(path: string, rule: RuleName, { subject = '' }: Problem): string {
  return createHash('sha256')
    .update(JSON.stringify([path, rule, subject]))
    .digest('base64url')
    .slice(0, 16);
}

// Puts problems down to causes, so that a report has one entry for each fix.
import { readablePath } from '@/lib/formats/urls';
import { countBy, groupBy } from '@/lib/learn';
import { counted, number } from '@/lib/quantities';
import {
  RULE_NAMES,
  SEVERITIES,
  type Cause,
  type Finding,
  type PageFindings,
  type RuleName,
  type Summary,
  type Template,
} from '@/lib/schemas';
import { RULES } from '../rules';
import type { Checked, Found } from './problems';
import { evidence, NOT_RENDERED } from './rule';

/** A rule that fires on this share of all pages has nothing to do with templates. */
const SITE_WIDE = 0.8;
/** A folder is missing when so many of its files are broken, and so many more for each that works. */
const BROKEN_FILES = { least: 3, perWorking: 8 };

/** A problem with its page. `title` is given for a cause that is no template. */
interface Blamed {
  page: Checked;
  problem: Found;
  cause: string;
  title?: string;
}

export interface Explained extends Omit<Summary, 'idleSelectors'> {
  /** In the order of the pages that were given. `keys` are those of each cause's problems. */
  pages: (PageFindings & { keys: Record<string, string[]> })[];
}

/** `working` are the addresses that are known to answer. Problems that are `waived` are left out. */
export function explain(pages: Checked[], working: Set<string>, waived: Set<string> = new Set()): Explained {
  const blamed = blame(pages, working).filter(({ problem }) => !waived.has(problem.key));
  const byPage = groupBy(blamed, ({ page }) => page);
  const lines = pages.map((page) => {
    const own = byPage.get(page) ?? [];
    const findings = [...groupBy(own, ({ problem, cause }) => `${problem.rule} ${cause}`).values()].map(findingOf);
    return {
      findings: findings.sort(byGravity),
      notChecked: [...new Set(page.notChecked.map(({ rule }) => rule))],
      keys: Object.fromEntries(
        [...groupBy(own, ({ cause }) => cause)].map(([cause, same]) => [cause, same.map(({ problem }) => problem.key)]),
      ),
    };
  });
  const findings = lines.flatMap((line) => line.findings);
  const counts = countBy(findings, ({ cause }) => cause);
  const shareOf = shares(pages);
  const causes = [...groupBy(blamed, ({ cause }) => cause).values()].map((same) => causeOf(same, counts, shareOf));
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const summary = {
    errors,
    warnings: findings.length - errors,
    causes: causes.sort((a, b) => byGravity(a, b) || b.pages - a.pages || a.cause.localeCompare(b.cause)),
    rulesNotChecked: notCheckedAmong(pages),
  };
  return { ...summary, verdict: verdictOf(summary, byPage.size, pages.length), pages: lines };
}

export function byGravity(a: Pick<Finding, 'rule' | 'severity'>, b: Pick<Finding, 'rule' | 'severity'>): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule)
  );
}

function blame(pages: Checked[], working: Set<string>): Blamed[] {
  const all = pages.flatMap((page) => page.problems.map((problem) => ({ page, problem })));
  const placeOf = templatePlaces(pages);
  const siteWide = new Set(
    [
      ...groupBy(
        all.filter(({ problem }) => !problem.broken),
        ({ problem }) => problem.rule,
      ),
    ].flatMap(([rule, same]) => {
      const own = [...new Set(same.map(({ page }) => page))];
      return own.length >= SITE_WIDE * pages.length && new Set(own.map(({ template }) => template)).size > 1
        ? rule
        : [];
    }),
  );
  const ofTemplate = ({ template, path }: Checked, { rule }: Found): string =>
    `${rule} on ${siteWide.has(rule) ? 'the whole site' : template ? placeOf.get(template) : path}`;
  // Mending a page that is gone also mends the links to it.
  const gone = new Map(
    all.flatMap(({ page, problem }) =>
      /^(gone|moved-)/.test(problem.rule) ? [[page.path, ofTemplate(page, problem)]] : [],
    ),
  );
  const folderOf = missingFolders(
    all.flatMap(({ problem: { broken } }) => (broken && !gone.has(broken) ? broken : [])),
    working,
  );

  return all.map(({ page, problem }) => {
    const { rule, broken, cause } = problem;
    if (cause) return { page, problem, cause: `${rule}: ${cause.name}`, title: cause.title };
    if (!broken || gone.has(broken))
      return { page, problem, cause: gone.get(broken ?? '') ?? ofTemplate(page, problem) };
    const folder = folderOf.get(broken);
    const title = folder
      ? `The files under ${readablePath(folder)} cannot be loaded`
      : `${readablePath(broken)} cannot be loaded`;
    return { page, problem, cause: `broken: ${folder ? `${folder}*` : broken}`, title };
  });
}

/** Names each template by its first URL pattern, which stays the same from run to run. */
function templatePlaces(pages: Checked[]): Map<Template, string> {
  const templates = [...new Set(pages.flatMap(({ template }) => template ?? []))].sort((a, b) => a.id - b.id);
  const namesakes = groupBy(templates, ({ urlPatterns, name }) => urlPatterns[0] ?? name);
  return new Map(
    [...namesakes].flatMap(([place, same]) => same.map((one, at) => [one, at > 0 ? `${place} (${at + 1})` : place])),
  );
}

/** For each address in such a folder, the outermost one. */
function missingFolders(broken: string[], working: Set<string>): Map<string, string> {
  const foldersOf = (address: string): string[] => {
    const path = address.split('?')[0].slice(0, -1);
    return [...path.matchAll(/(?<=[^/:])\//g)].map(({ index }) => path.slice(0, index + 1));
  };
  const distinct = [...new Set(broken)];
  const counts = countBy(distinct.flatMap(foldersOf), String);
  if (counts.size > 0)
    for (const address of working)
      for (const folder of foldersOf(`${address}/`))
        if (counts.has(folder)) counts.set(folder, counts.get(folder)! - BROKEN_FILES.perWorking);
  return new Map(
    distinct.flatMap((address) => {
      const folder = foldersOf(address).find((one) => (counts.get(one) ?? 0) >= BROKEN_FILES.least);
      return folder ? [[address, folder]] : [];
    }),
  );
}

/** One page's problems with one rule and one cause. */
function findingOf(same: Blamed[]): Finding {
  const [{ problem, cause }] = same.sort((a, b) => byGravity(a.problem, b.problem));
  const { rule, severity, message, before = evidence(null), after = evidence(null) } = problem;
  const more = same.length > 1 ? ` The page has ${number(same.length - 1)} more like this.` : '';
  return { rule, severity, message: message + more, cause, before, after };
}

/** Words for so many pages of a template, or else of the site. Where a rule needs a browser, only rendered pages count. */
function shares(pages: Checked[]): (hit: number, rule: RuleName, template: Template | undefined) => string {
  const unrendered = countBy(
    pages.flatMap(({ notChecked, template }) =>
      notChecked.flatMap(({ rule, reason }) =>
        reason === NOT_RENDERED.notChecked ? [rule, `${rule} ${template?.id}`] : [],
      ),
    ),
    String,
  );
  return (hit, rule, template) => {
    const passedOver = unrendered.get(template ? `${rule} ${template.id}` : rule) ?? 0;
    const whole = (template?.size ?? pages.length) - passedOver;
    const noun = passedOver > 0 ? 'rendered pages' : 'pages';
    return hit >= whole ? `All ${number(hit)} ${noun}` : `${number(hit)} of the ${number(whole)} ${noun}`;
  };
}

function causeOf(same: Blamed[], findings: Map<string, number>, shareOf: ReturnType<typeof shares>): Cause {
  const { cause } = same[0];
  const [{ problem, title, page }] = same.toSorted(
    (a, b) => RULE_NAMES.indexOf(a.problem.rule) - RULE_NAMES.indexOf(b.problem.rule),
  );
  const { rule } = problem;
  const pages = new Set(same.map((one) => one.page)).size;
  const hit = new Set(same.filter((one) => one.problem.rule === rule).map((one) => one.page)).size;
  const { says, advice } = RULES[rule];
  const isSiteWide = cause.endsWith(' on the whole site');
  const share = shareOf(hit, rule, isSiteWide ? undefined : page.template);
  const subject =
    hit === 1 ? readablePath(page.path) : isSiteWide ? share : `${share} of the template “${page.template!.name}”`;
  const links =
    pages > hit
      ? `, and ${counted(pages - hit, 'more page links', 'more pages link')} to ${hit === 1 ? 'it' : 'them'}`
      : '';
  return {
    cause,
    rule,
    severity: same.some((one) => one.problem.severity === 'error') ? 'error' : 'warning',
    title: title
      ? `${title}, which affects ${counted(pages, 'page')}.`
      : `${subject} ${says[hit === 1 ? 0 : 1]}${links}.`,
    advice,
    pages,
    findings: findings.get(cause)!,
  };
}

function notCheckedAmong(pages: Checked[]): Summary['rulesNotChecked'] {
  const all = pages.flatMap((page) => page.notChecked.map((one) => ({ ...one, page })));
  return [...groupBy(all, ({ reason }) => reason)].map(([reason, same]) => ({
    reason,
    rules: [...new Set(same.map(({ rule }) => rule))],
    pages: new Set(same.map(({ page }) => page)).size,
  }));
}

function verdictOf(
  { errors, warnings, causes, rulesNotChecked }: Omit<Explained, 'verdict' | 'pages'>,
  hit: number,
  pages: number,
): string {
  const rules = new Set(rulesNotChecked.flatMap((one) => one.rules)).size;
  if (causes.length === 0)
    return `No findings on ${counted(pages, 'page')}${rules > 0 ? `, but ${counted(rules, 'rule')} could not be checked everywhere` : ''}.`;
  const found = [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning')]
    .filter(Boolean)
    .join(' and ');
  return `${errors > 0 ? 'Not ready' : 'Worth a look'}: ${found} on ${number(hit)} of ${counted(pages, 'page')}, from ${counted(causes.length, 'cause')}.`;
}

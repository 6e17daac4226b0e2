// A check as JUnit's XML, which CI systems show. Each page is a test case, and fails if it has a finding.
import { escapeUTF8 } from 'entities';
import { readablePath } from '@/lib/formats/urls';
import type { PageFindings, Summary } from '@/lib/schemas';
import { limitsOf } from './wording';

export function junitOf(name: string, summary: Summary, pages: (PageFindings & { path: string })[]): string {
  const { verdict, errors, warnings, causes } = summary;
  const counts = {
    name,
    tests: pages.length,
    failures: pages.filter(({ findings }) => findings.length > 0).length,
    errors: 0,
  };
  const properties = Object.entries({ verdict, errors, warnings, causes: causes.length });
  const cases = pages.map(({ path, findings, notChecked }) => {
    const lines = findings.map(
      ({ severity, rule, message, cause }) => `${severity} ${rule}: ${message} (Cause: ${cause})`,
    );
    const inner = [
      findings.length > 0
        ? element('failure', { type: findings[0].severity, message: findings[0].message }, text(lines.join('\n')))
        : '',
      notChecked.length > 0 ? element('system-out', {}, text(`Not checked: ${notChecked.join(', ')}`)) : '',
    ];
    return element('testcase', { classname: name, name: readablePath(path) }, inner.join(''));
  });
  const suite = [
    element('properties', {}, properties.map(([key, value]) => element('property', { name: key, value })).join('')),
    ...cases,
    element('system-out', {}, text([verdict, ...causes.map(({ title }) => title), ...limitsOf(summary)].join('\n'))),
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', counts, element('testsuite', counts, `\n${suite.join('\n')}\n`))}\n`;
}

function element(tag: string, attributes: Record<string, string | number>, inner: string = ''): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${text(String(value))}"`);
  return `<${tag}${written.join('')}>${inner}</${tag}>`;
}

/** XML has no way to write most control characters. */
function text(value: string): string {
  return escapeUTF8(value.replace(/(?![\n\t])[\p{Cc}\p{Surrogate}\ufffe\uffff]/gu, '\ufffd'));
}

// What the check of a site finds.
import { z } from 'zod';
import { Box, Count } from './common';

/** Within one severity, the gravest come first. */
export const RULE_NAMES = [
  'gone',
  'moved-without-redirect',
  'redirect-to-home',
  'robots-forbidden',
  'noindex',
  'type-changed',
  'content-lost',
  'records-lost',
  'price-lost',
  'control-lost',
  'form-lost',
  'covered',
  'text-unreadable',
  'resource-broken',
  'image-broken',
  'link-to-staging',
  'link-broken',
  'title-lost',
  'canonical-changed',
  'price-changed',
  'overflow',
  'link-changed',
  'redirect-temporary',
  'redirect-chain',
  'heading-lost',
  'description-lost',
  'structured-data-lost',
  'hreflang-lost',
] as const;
export const RuleName = z.enum(RULE_NAMES).meta({ id: 'RuleName' });
export type RuleName = z.infer<typeof RuleName>;

/** Gravest first. */
export const SEVERITIES = ['error', 'warning'] as const;
export const Severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof Severity>;

const Evidence = z
  .object({
    value: z.string().nullable().describe('Null where there was none, or where it is not known.'),
    box: Box.nullable().describe('Its place on the screenshot, in page pixels.'),
  })
  .meta({ id: 'Evidence' });
export type Evidence = z.infer<typeof Evidence>;

export const Finding = z
  .object({
    rule: RuleName,
    severity: Severity,
    message: z.string(),
    cause: z.string().describe('Equal wherever one fix would serve.'),
    before: Evidence,
    after: Evidence,
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

export const Cause = z
  .object({
    cause: z.string(),
    rule: RuleName.describe('The gravest of its findings’.'),
    severity: Severity,
    title: z.string().describe('One sentence for all of its findings.'),
    advice: z.string(),
    pages: Count,
    findings: Count,
  })
  .meta({ id: 'Cause' });
export type Cause = z.infer<typeof Cause>;

/** Each page has these. */
export const PageFindings = z.object({
  findings: z.array(Finding).describe('Gravest first.'),
  notChecked: z.array(RuleName).describe('The rules that its captures cannot answer, wholly or in part.'),
});
export type PageFindings = z.infer<typeof PageFindings>;

/** A report has these. */
export const Summary = z.object({
  verdict: z.string().describe('The whole check in one line.'),
  errors: Count,
  warnings: Count,
  causes: z.array(Cause).describe('Gravest first.'),
  rulesNotChecked: z.array(z.object({ reason: z.string(), rules: z.array(RuleName), pages: Count })),
  idleSelectors: z.array(z.string()).describe('The selectors to ignore that match nothing on any page.'),
});
export type Summary = z.infer<typeof Summary>;

/** What a linked file or page answered. The status is null where the site gave none. */
export const LinkAnswer = z.object({
  status: z.int().nullable(),
  /** A path, or a URL on another site. */
  finalAddress: z.string(),
  isHtml: z.boolean(),
});
export type LinkAnswer = z.infer<typeof LinkAnswer>;

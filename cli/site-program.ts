// The commands for auditing and migrating a site.
import type { Command } from 'commander';
import { CrawlRendering } from '@/lib/render-request';
import { DEFAULT_CRAWL_PAGES, MAX_CRAWL_PAGES, RULE_NAMES, SEVERITIES, SITE_CHANGES } from '@/lib/schemas';
import { add, choice, ofCorpus, remotable, renders, repeated, signsIn, someOf, wholeNumber } from './flags';

export function auditing(program: Command): void {
  const reports = (command: Command): Command =>
    command.option(
      '--report <file>',
      'write the report to an .html, .csv or .xml (JUnit) file; may be repeated',
      repeated,
    );
  const ignores = (command: Command): Command =>
    command
      .option(
        '--ignore <selector>',
        'a part of the pages that checks pass over, from now on; may be repeated',
        (value: string, values?: string[] | false) => repeated(value, values || []),
      )
      .option('--no-ignore', 'forget the corpus’s selectors');

  const site = add(
    program,
    'site',
    'crawl a site, and report its templates and problems; an interrupted run resumes when repeated',
    'pagekin site https://example.com/ --report example.html',
    'pagekin site https://staging.example.com/ --corpus staging --basic-auth @password.txt --exclude "/calendar/*"',
  )
    .argument('<url>', 'any page of the site, or its sitemap')
    .option('--corpus <name>', 'the corpus to fill (default: the site’s host)')
    .option(
      '--max-pages <n>',
      `the most pages to capture (default: ${DEFAULT_CRAWL_PAGES})`,
      wholeNumber(1, MAX_CRAWL_PAGES),
    )
    .addOption(
      choice(
        '--render <when>',
        '`sample` reads all markup, and renders a few pages of each template (default: always)',
        CrawlRendering.options,
      ),
    )
    .option('--include <glob>', 'only paths that match, where * stands for anything; may be repeated', repeated)
    .option('--exclude <glob>', 'no paths that match; may be repeated', repeated)
    .option('--ignore-robots', 'render URLs that robots.txt forbids');
  renders(remotable(ignores(reports(site)))).action(async (url, flags) =>
    (await import('./commands/site')).siteCommand(url, flags),
  );

  const capture = add(
    program,
    'capture',
    'capture a corpus’s pages again',
    'pagekin capture --corpus example.com',
    'pagekin capture --corpus example.com --schedule daily --webhook @hook.txt',
  )
    .option('--ignore-robots', 'render URLs that robots.txt forbids')
    .option('--no-wait', 'return once the pages are queued')
    .option(
      '--schedule <when>',
      'capture nothing now, but check the site hourly, daily, weekly or by cron’s five fields in UTC; off ends that',
    )
    .option(
      '--webhook <url>',
      'with a schedule: the URL, or @FILE, to call when there are new findings; off ends that',
    );
  renders(ofCorpus(ignores(capture))).action(async (flags) =>
    (await import('./commands/import')).captureCommand(flags),
  );

  const compare = add(
    program,
    'compare',
    'say what has broken or changed since the baseline, and why',
    'pagekin compare --corpus example.com --report changes.html',
    'pagekin compare --corpus live --with staging --fail-on error --redirects missing.csv',
    'pagekin compare --corpus example.com --approve /pricing /about',
  )
    .option('--with <name>', 'the newer corpus (default: the corpus’s own last captures)')
    .addOption(choice('--baseline <which>', 'what to compare with (default: approved)', ['approved', 'previous']))
    .option(
      '--fail-on <names>',
      'exit with 1 if a page has any of these severities, rules or changes',
      someOf([...new Set([...SEVERITIES, ...SITE_CHANGES, ...RULE_NAMES])]),
    )
    .option('--approve [path...]', 'accept the changes to these pages, or to all')
    .option('--approve-cause <cause>', 'accept the findings with this cause; may be repeated', repeated)
    .option('--redirects <file>', 'write the redirects that moved pages lack, as CSV')
    .option('--no-check', 'do not ask the newer site for the paths that its corpus lacks');
  renders(ofCorpus(ignores(reports(compare)))).action(async (flags) =>
    (await import('./commands/compare')).compareCommand(flags),
  );

  savedAccess(
    add(
      program,
      'access',
      'manage the access that is saved for sites',
      'pagekin access save https://staging.example.com --cookie @cookies.txt',
    ),
  );
}

function savedAccess(access: Command): void {
  const load = (): Promise<typeof import('./commands/access')> => import('./commands/access');
  remotable(access.command('list'))
    .description('list the sites that have some')
    .action(async (flags) => (await load()).listAccessCommand(flags));
  signsIn(remotable(access.command('save <url>')))
    .description('save access for a site, in place of any that it has')
    .action(async (url, flags) => (await load()).saveAccessCommand(url, flags));
  remotable(access.command('remove <url>'))
    .description('delete a site’s access')
    .action(async (url, flags) => (await load()).removeAccessCommand(url, flags));
}

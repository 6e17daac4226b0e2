// Writes a report as one HTML file, which has no script and loads nothing.
import type { ReactNode } from 'react';
import type { SiteComparison, SiteReport } from '@/lib/schemas';
import { ComparisonBody } from './comparison';
import { dayOf, type Sources } from './parts';
import { SiteReportBody } from './site';
import { FILE_STYLE, REPORT_STYLE } from './style';

export type ReadPicture = (...which: Parameters<Sources['pictureUrl']>) => Promise<Uint8Array | undefined>;

interface Cover {
  kind: string;
  title: string;
  facts: (string | false | null)[];
}

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

export function siteReportFile(report: SiteReport, readPicture: ReadPicture): Promise<string> {
  const { corpus, origin, capturedAt, device } = report;
  const facts = [origin, capturedAt && dayOf(capturedAt), device === 'mobile' ? 'On a phone' : 'On a desktop'];
  return fileOf({ kind: 'Site report', title: corpus.name, facts }, readPicture, (sources) => (
    <SiteReportBody report={report} sources={sources} />
  ));
}

export function comparisonFile(comparison: SiteComparison, readPicture: ReadPicture): Promise<string> {
  const { corpus, with: newer, beforeAt, afterAt, device } = comparison;
  const title = newer ? `${corpus.name} → ${newer.name}` : corpus.name;
  const facts = [
    beforeAt && `Before: ${dayOf(beforeAt)}`,
    afterAt && `After: ${dayOf(afterAt)}`,
    device === 'mobile' ? 'On a phone' : 'On a desktop',
  ];
  return fileOf({ kind: 'What has changed', title, facts }, readPicture, (sources) => (
    <ComparisonBody comparison={comparison} sources={sources} />
  ));
}

/** The body is rendered twice. The first time only finds out which pictures it shows. */
async function fileOf(
  { kind, title, facts }: Cover,
  readPicture: ReadPicture,
  body: (sources: Sources) => ReactNode,
): Promise<string> {
  // Next.js allows this module in a route only when it is loaded on demand.
  const { renderToStaticMarkup } = await import('react-dom/server');
  const wanted = new Map<string, Parameters<ReadPicture>>();
  renderToStaticMarkup(body({ pictureUrl: (...which) => void wanted.set(which.join(), which) }));
  const pictures = new Map<string, string>();
  for (const [key, which] of wanted) {
    const bytes = await readPicture(...which);
    if (bytes) pictures.set(key, `data:image/jpeg;base64,${Buffer.from(bytes).toString('base64')}`);
  }
  return `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${kind}: ${title}`}</title>
        <style>{FILE_STYLE + REPORT_STYLE}</style>
      </head>
      <body>
        <header>
          <div>
            <p>{kind}</p>
            <h1>{title}</h1>
            <p>{facts.filter(Boolean).join(' · ')}</p>
          </div>
        </header>
        <main>{body({ pictureUrl: (...which) => pictures.get(which.join()) })}</main>
        <footer>
          Made with Pagekin, from the pages as a browser showed them. Page types and templates are a model’s judgement.
        </footer>
      </body>
    </html>,
  )}`;
}

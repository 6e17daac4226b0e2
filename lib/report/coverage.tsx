import type { ReactNode } from 'react';
import { number } from '@/lib/quantities';
import { SKIP_REASONS, type Crawl } from '@/lib/schemas';
import { addressOf, Cautions, FirstFew, ReportSection, ReportTable } from './parts';

const SHOWN_PATTERNS = 12;

export function Coverage({ crawl }: { crawl: Crawl }): ReactNode {
  const { maxPages, patterns, skipped, notes, origin, state } = crawl;
  const begun = state !== 'preview';
  return (
    <ReportSection
      id="coverage"
      title="Coverage"
      hint={`The crawl’s budget of ${number(maxPages)} pages is spread evenly over the site’s URL patterns.`}
    >
      <Cautions items={notes} />
      <div className="halves">
        <div className="column">
          <FirstFew
            count={SHOWN_PATTERNS}
            label="URL patterns"
            look="counts"
            columns={['URL pattern', 'Seen', ...(begun ? ['Not captured'] : [])]}
          >
            {patterns.map(({ pattern, seen, taken }) => (
              <tr key={pattern}>
                <td>
                  <code dir="ltr">{pattern}</code>
                </td>
                <td>{number(seen)}</td>
                {begun && <td className={seen > taken ? 'warn' : undefined}>{number(seen - taken)}</td>}
              </tr>
            ))}
          </FirstFew>
        </div>
        {skipped.length > 0 && (
          <ReportTable label="Links that are not followed" look="counts" columns={['Not followed', 'URLs']}>
            {skipped.map(({ reason, urls, examples }) => (
              <tr key={reason}>
                <td>
                  {SKIP_REASONS[reason]}
                  <ul className="hint">
                    {examples.map((url) => (
                      // These are no links, since a click might sign the reader out.
                      <li key={url} dir="ltr" className="address">
                        {addressOf(url, origin)}
                      </li>
                    ))}
                  </ul>
                </td>
                <td>{number(urls)}</td>
              </tr>
            ))}
          </ReportTable>
        )}
      </div>
    </ReportSection>
  );
}

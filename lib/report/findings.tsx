// The verdict of a check, and its findings by cause.
import type { ReactNode } from 'react';
import { readablePath } from '@/lib/formats/urls';
import { counted, number } from '@/lib/quantities';
import type { Cause, Evidence, Finding, Picture, Summary } from '@/lib/schemas';
import { Cautions, ReportSection, ReportTable, SiteLink, type Sources } from './parts';
import { limitsOf } from './wording';

/** Pictures make up nearly all of a file's size. A screen loads each only when it is opened. */
const PICTURED_CAUSES = 30;
const LISTED_PAGES = 200;
const CROP_SHAPE = 16 / 10;
const NARROWEST_CROP_PX = 640;

interface PageWithFindings {
  path: string;
  url: string;
  findings: Finding[];
  /** `before` is missing where there is no earlier state. */
  before?: Picture | null;
  after?: Picture | null;
}

/** A screen's buttons. */
export interface Controls {
  cause(cause: Cause): ReactNode;
  page(path: string): ReactNode;
}

type Row = PageWithFindings & { finding: Finding };

export function Verdict({ summary, cautions = [] }: { summary: Summary; cautions?: string[] }): ReactNode {
  const { verdict, errors, warnings } = summary;
  return (
    <>
      <div className={`panel verdict ${errors > 0 ? 'bad' : warnings > 0 ? 'warn' : 'good'}`}>
        <p>{verdict}</p>
      </div>
      <Cautions items={[...cautions, ...limitsOf(summary)]} />
    </>
  );
}

interface Props {
  summary: Summary;
  pages: PageWithFindings[];
  sources: Sources;
  controls?: Controls;
}

export function Causes({ summary: { causes }, pages, sources, controls }: Props): ReactNode {
  if (causes.length === 0) return null;
  const rows = new Map(causes.map(({ cause }) => [cause, [] as Row[]]));
  for (const page of pages) for (const finding of page.findings) rows.get(finding.cause)!.push({ ...page, finding });
  return (
    <ReportSection id="findings" title="What to fix" hint="One entry for each cause, gravest first.">
      {causes.map((cause, at) => (
        <CauseCard
          key={cause.cause}
          cause={cause}
          rows={rows.get(cause.cause)!}
          pictured={at < PICTURED_CAUSES}
          sources={sources}
          controls={controls}
        />
      ))}
    </ReportSection>
  );
}

function CauseCard({
  cause,
  rows,
  pictured,
  sources,
  controls,
}: { cause: Cause; rows: Row[]; pictured: boolean } & Pick<Props, 'sources' | 'controls'>): ReactNode {
  const { severity, title, advice, rule, findings, pages } = cause;
  const example = rows.find(({ finding }) => finding.rule === rule)!;
  const isScreen = sources.pageUrl !== undefined;
  return (
    <article className="panel column cause" aria-label={title}>
      <div className="spread">
        <div className="lead">
          <span className={`badge ${severity === 'error' ? 'bad' : 'warn'}`}>
            {severity === 'error' ? 'Error' : 'Warning'}
          </span>
          <h3>{title}</h3>
        </div>
        {controls?.cause(cause)}
      </div>
      <p className="hint">{advice}</p>
      <p style={{ overflowWrap: 'anywhere' }}>
        {findings > 1 && 'For example, '}
        <Address {...example} />: {example.finding.message}
      </p>
      <Proof row={example} sources={pictured ? sources : null} />
      {findings > 1 && (
        <details>
          <summary>
            {counted(findings, 'finding')} on {counted(pages, 'page')}
            {findings > LISTED_PAGES && `. These are the first ${number(LISTED_PAGES)}, and the CSV has all`}
          </summary>
          <ReportTable label={title} look="even" columns={['Page', 'Finding']}>
            {rows.slice(0, LISTED_PAGES).map((row) => (
              <tr key={`${row.path} ${row.finding.rule}`}>
                <td style={{ width: '30%' }}>
                  <p>
                    <Address {...row} />
                  </p>
                  {controls?.page(row.path)}
                </td>
                <td style={{ overflowWrap: 'anywhere' }}>
                  <p>{row.finding.message}</p>
                  <details>
                    <summary>Evidence</summary>
                    <Proof row={row} sources={isScreen ? sources : null} />
                  </details>
                </td>
              </tr>
            ))}
          </ReportTable>
        </details>
      )}
    </article>
  );
}

function Address({ path, url }: PageWithFindings): ReactNode {
  return (
    <SiteLink url={url}>
      <bdi dir="ltr" className="address">
        {readablePath(path)}
      </bdi>
    </SiteLink>
  );
}

/** The old and the new value. With `sources`, each is over its place on the screenshot, unless neither shows. */
function Proof({ row: { finding, before, after }, sources }: { row: Row; sources: Sources | null }): ReactNode {
  const isSeen = !/^(noindex|robots-|canonical-|title-|description-|structured-|hreflang-|redirect-[ct][he])/.test(
    finding.rule,
  );
  const sides = [
    { label: 'Before', own: finding.before, other: finding.after, picture: before },
    { label: before === undefined ? 'Now' : 'After', own: finding.after, other: finding.before, picture: after },
  ].slice(before === undefined ? 1 : 0);
  return (
    <div className="pair proof">
      {sides.map(({ label, own, other, picture }) => (
        <figure key={label} className="column" style={{ gap: '0.25rem', justifyContent: 'space-between' }}>
          <figcaption className="value">
            <span className="hint">{label}</span> {own.value && <bdi>{own.value}</bdi>}
            {!own.value && !isSeen && <span className="hint">nothing</span>}
          </figcaption>
          {sources && isSeen && (
            <Crop picture={picture} mark={own.box} around={own.box ?? other.box} sources={sources} />
          )}
        </figure>
      ))}
    </div>
  );
}

function Crop({
  picture,
  mark,
  around,
  sources,
}: {
  picture?: Picture | null;
  mark: Evidence['box'];
  around: Evidence['box'];
  sources: Sources;
}): ReactNode {
  if (!picture) return <div className="crop nothing">No page</div>;
  if (mark && mark.y >= picture.height)
    return <div className="crop nothing">Below the end of the screenshot, {number(mark.y)} px down</div>;
  const { x, y, width: wide, height: high } = around ?? { x: 0, y: 0, width: picture.width, height: 0 };
  const width = Math.min(Math.max(NARROWEST_CROP_PX, 1.3 * wide), Math.max(picture.width, NARROWEST_CROP_PX));
  const height = width / CROP_SHAPE;
  const clamped = (start: number, room: number): number => Math.max(0, Math.min(start, room));
  const left =
    picture.width < width ? (picture.width - width) / 2 : clamped(x + wide / 2 - width / 2, picture.width - width);
  const top = clamped(y - Math.max(height / 8, (height - high) / 2), picture.height - height);
  const share = (pixels: number, whole: number): string => `${((100 * pixels) / whole).toFixed(2)}%`;
  const placed = (box: NonNullable<Evidence['box']>): object => ({
    left: share(box.x - left, width),
    top: share(box.y - top, height),
    width: share(box.width, width),
    height: share(box.height, height),
  });
  return (
    <div className="crop">
      <div style={placed({ x: 0, y: 0, ...picture })}>
        <img src={sources.pictureUrl(picture.captureId, 'screenshot')} alt="" loading="lazy" />
      </div>
      {mark && <span className="mark" style={placed(mark)} />}
    </div>
  );
}

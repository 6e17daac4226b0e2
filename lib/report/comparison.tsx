import type { ReactNode } from 'react';
import { counted, percent } from '@/lib/quantities';
import { readablePath } from '@/lib/formats/urls';
import { SITE_CHANGES, type ComparedPage, type Excerpt, type SiteChange, type SiteComparison } from '@/lib/schemas';
import { Causes, Verdict, type Controls } from './findings';
import { Figures, FirstFew, ReportSection, ReportScreenshot, SiteLink, ReportThumbnail, type Sources } from './parts';
import { cautionsOf, CHANGES } from './wording';

/** How many pages of each kind come with pictures, which make up nearly all of a file's size. */
const PICTURED: Record<SiteChange, number> = {
  gone: 0,
  redirected: 10,
  'content-lost': 20,
  new: 24,
  edited: 20,
  restyled: 24,
  same: 0,
};
const SHOWN_ROWS = 10;

interface Props {
  comparison: SiteComparison;
  sources: Sources;
  controls?: Controls;
}

export function ComparisonBody({ comparison, sources, controls }: Props): ReactNode {
  const { pages } = comparison;
  const kinds = SITE_CHANGES.map((change) => ({
    change,
    own: pages.filter(({ changes }) => changes.includes(change)),
  }));
  const moved = pages.filter(({ movedTo }) => movedTo);
  const lines = pages.map(({ path, findings, before, after }) => ({
    path,
    findings,
    url: (after ?? before)!.url,
    before: before?.picture,
    after: after?.picture,
  }));
  return (
    <div className="report">
      <section>
        <Verdict summary={comparison} cautions={cautionsOf(comparison)} />
      </section>
      <Causes summary={comparison} pages={lines} sources={sources} controls={controls} />
      {moved.length > 0 && <Moved pages={moved} />}
      <ReportSection
        id="changes"
        title="What has changed"
        hint={`${counted(pages.length, 'page')}. A page counts under each way in which it has changed.`}
      >
        <Figures
          items={kinds.map(({ change, own }) => ({
            label: CHANGES[change].title,
            value: own.length,
            tone: CHANGES[change].tone,
          }))}
        />
      </ReportSection>
      {kinds.map(
        ({ change, own }) =>
          own.length > 0 && <Kind key={change} change={change} pages={own} sources={sources} controls={controls} />,
      )}
    </div>
  );
}

function Moved({ pages }: { pages: ComparedPage[] }): ReactNode {
  return (
    <ReportSection
      id="moved"
      title="Missing redirects"
      hint={`${counted(pages.length, 'page has', 'pages have')} moved. Each old address needs a permanent redirect.`}
    >
      <FirstFew count={SHOWN_ROWS} label="Missing redirects" look="even" columns={['From', 'To']}>
        {pages.map(({ path, movedTo }) => (
          <tr key={path}>
            {[path, movedTo!].map((address, at) => (
              <td key={at} dir="ltr" className="address">
                {readablePath(address)}
              </td>
            ))}
          </tr>
        ))}
      </FirstFew>
    </ReportSection>
  );
}

function Kind({
  change,
  pages,
  sources,
  controls,
}: { change: SiteChange; pages: ComparedPage[] } & Omit<Props, 'comparison'>): ReactNode {
  // A page has its pictures once, under its gravest change.
  const pictured = pages.filter((page) => page.change === change).slice(0, PICTURED[change]);
  const rest = pages.filter((page) => !pictured.includes(page));
  const isBrief = change === 'new' || change === 'restyled';
  return (
    <ReportSection id={change} title={CHANGES[change].title} hint={CHANGES[change].meaning}>
      {isBrief ? (
        <ul
          className="cards"
          style={
            change === 'new' ? undefined : { gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 16rem), 1fr))' }
          }
        >
          {pictured.map((page) => (
            <Brief key={page.path} page={page} sources={sources} />
          ))}
        </ul>
      ) : (
        pictured.map((page) => <Detail key={page.path} page={page} sources={sources} controls={controls} />)
      )}
      {rest.length > 0 && <Rows label={CHANGES[change].title} pages={rest} />}
    </ReportSection>
  );
}

function Path({ page: { path, before, after } }: { page: ComparedPage }): ReactNode {
  return (
    <SiteLink url={(after ?? before)!.url}>
      <bdi dir="ltr" className="address">
        {readablePath(path)}
      </bdi>
    </SiteLink>
  );
}

function Brief({ page, sources }: { page: ComparedPage; sources: Sources }): ReactNode {
  const { before, after, designScore } = page;
  return (
    <li>
      <div className={before ? 'pair' : undefined}>
        {before && <ReportThumbnail picture={before.picture} sources={sources} />}
        <ReportThumbnail picture={after?.picture} sources={sources} />
      </div>
      <b>
        <bdi>{after?.title}</bdi>
      </b>
      <Path page={page} />
      {designScore !== null && <p className="hint">Design {percent(designScore)} changed</p>}
    </li>
  );
}

function Detail({ page, sources, controls }: { page: ComparedPage } & Omit<Props, 'comparison'>): ReactNode {
  const { path, changes, reason, contentScore, designScore, before, after, lost, added } = page;
  const side = (label: string, own: ComparedPage['before']): ReactNode => (
    <figure className="column" style={{ gap: '0.25rem' }}>
      <figcaption className="hint">{label}</figcaption>
      {own?.picture ? (
        <ReportScreenshot picture={own.picture} label={`${label}: ${path}`} sources={sources} />
      ) : (
        <div className="pane nothing">No page</div>
      )}
    </figure>
  );
  return (
    <article className="panel halves pictured" aria-label={readablePath(path)}>
      <div className="pair">
        {side('Before', before)}
        {side('After', after)}
      </div>
      <div className="column">
        <div className="spread">
          <div>
            <h3>
              <bdi>{before?.title || readablePath(path)}</bdi>
            </h3>
            <Path page={page} />
          </div>
          {controls?.page(path)}
        </div>
        <p className="chips">
          {changes.map((change) => (
            <span key={change} className={`badge ${CHANGES[change].tone ?? ''}`}>
              {CHANGES[change].title}
            </span>
          ))}
        </p>
        {reason && <p style={{ overflowWrap: 'anywhere' }}>{reason}</p>}
        {before && after && before.title !== after.title && contentScore !== null && (
          <p className="words">
            <span>
              Its title is now <ins dir="auto">{after.title || 'empty'}</ins>
            </span>
          </p>
        )}
        {contentScore !== null && (
          <p className="hint">
            Content {percent(contentScore)} changed, design {percent(designScore!)} changed
          </p>
        )}
        <Words title="Only before" excerpts={lost} Mark="del" />
        <Words title="Only after" excerpts={added} Mark="ins" />
      </div>
    </article>
  );
}

function Words({ title, excerpts, Mark }: { title: string; excerpts: Excerpt[]; Mark: 'del' | 'ins' }): ReactNode {
  if (excerpts.length === 0) return null;
  return (
    <div className="words">
      <p className="hint">{title}</p>
      {excerpts.map(({ before, words, after }, at) => (
        <p key={at} dir="auto">
          {before}
          <Mark>{words}</Mark>
          {after}
        </p>
      ))}
    </div>
  );
}

function Rows({ label, pages }: { label: string; pages: ComparedPage[] }): ReactNode {
  const shown = (score: number | null): string => (score === null ? '' : percent(score));
  return (
    <FirstFew count={SHOWN_ROWS} label={label} look="counts" columns={['Page', 'Content changed', 'Design changed']}>
      {pages.map((page) => (
        <tr key={page.path}>
          <td>
            <Path page={page} />
            {page.reason && <p className="hint">{page.reason}</p>}
            <Words title="Only before" excerpts={page.lost.slice(0, 1)} Mark="del" />
            <Words title="Only after" excerpts={page.added.slice(0, 1)} Mark="ins" />
          </td>
          <td>{shown(page.contentScore)}</td>
          <td>{shown(page.designScore)}</td>
        </tr>
      ))}
    </FirstFew>
  );
}

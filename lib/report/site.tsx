import type { ReactNode } from 'react';
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { counted, listed, number } from '@/lib/quantities';
import type { Picture, SiteReport, Template } from '@/lib/schemas';
import { Components } from './components';
import { Coverage } from './coverage';
import { Causes, Verdict } from './findings';
import { ReportPageCard, viewOf, type SiteView } from './pages';
import { addressOf, Cautions, Figures, ReportSection, ReportThumbnail, type Sources } from './parts';
import { Problems } from './problems';
import { Templates } from './templates';
import { missingKinds, sampleReasons } from './wording';

const CHARTED = 12;

interface Props {
  report: SiteReport;
  sources: Sources;
  /** A screen's buttons for one template. */
  controls?(template: Template): ReactNode;
}

export function SiteReportBody({ report, sources, controls }: Props): ReactNode {
  const view = viewOf(report, sources);
  const { templates, broken, soft404s, redirects, duplicates, crawl, leftOut } = report;
  const unrendered = crawl?.state === 'done' ? crawl.seen - crawl.planned : 0;
  const distinct = templates.reduce((sum, { size }) => sum + size, 0);
  const failed = report.pages.filter(({ outcome }) => outcome !== 'ok').length;
  const aliases = report.pages.length - distinct - failed;
  const lines = report.pages.map(({ url, findings, picture }) => ({
    path: addressOf(url, report.origin),
    url,
    findings,
    after: picture,
  }));
  return (
    <div className="report">
      <section>
        <Verdict summary={report} />
        <Figures
          items={[
            { label: 'Pages', value: distinct },
            { label: 'Templates', value: templates.length },
            { label: 'Broken pages', value: broken.length, tone: 'bad' },
            { label: 'Soft 404s', value: soft404s.length, tone: 'bad' },
            { label: 'Redirects', value: redirects.length },
            { label: 'Sets of near-duplicates', value: duplicates.length, tone: 'warn' },
          ]}
        />
        {distinct < report.pages.length && (
          <p className="hint">
            The corpus has {counted(report.pages.length, 'address', 'addresses')}:{' '}
            {listed([
              counted(distinct, 'distinct page'),
              ...(aliases > 0
                ? [
                    `${number(aliases)} that ${aliases === 1 ? 'redirects' : 'redirect'} to one of those or off the site`,
                  ]
                : []),
              ...(failed > 0 ? [`${number(failed)} that gave no page`] : []),
            ])}
            .
          </p>
        )}
        <Cautions
          items={[
            crawl && crawl.state !== 'done' && 'The crawl has not reached its end, so this is only a part of the site.',
            unrendered > 0 &&
              `This is a sample of the site. The crawl’s budget left out ${counted(unrendered, 'URL')}, which “Coverage” lists by pattern.`,
            leftOut > 0 && `The corpus is too large for one report, so this leaves out ${counted(leftOut, 'page')}.`,
          ]}
        />
        <Charts view={view} />
      </section>
      <Causes summary={report} pages={lines} sources={sources} />
      <Templates view={view} controls={controls} />
      <Components view={view} />
      <Problems view={view} />
      <Sample view={view} />
      {crawl && <Coverage crawl={crawl} />}
    </div>
  );
}

function Charts({ view }: { view: SiteView }): ReactNode {
  const { report, pageOf, sources } = view;
  const byType = report.pageTypes.map(({ name, pages, unsure }) => {
    const examples = report.pages.filter(({ pageType, template, picture }) => pageType === name && template && picture);
    const example = examples.find(({ pageTypeUnsure }) => !pageTypeUnsure) ?? examples.at(0);
    const doubt = unsure === pages ? ' (not sure)' : unsure > 0 ? ` (${number(unsure)} not sure)` : '';
    return { name: PAGE_TYPES[name].title + doubt, pages, picture: example?.picture };
  });
  const byTemplate = report.templates.map(({ id, name, size, pages }) => ({
    name: `${id}. ${name}`,
    pages: size,
    picture: pageOf(pages[0]).picture,
  }));
  return (
    <div className="halves level">
      <Bars title="Pages by type" rows={byType} sources={sources} />
      <Bars title="Pages by template" rows={byTemplate} sources={sources} />
    </div>
  );
}

interface Row {
  name: string;
  pages: number;
  picture?: Picture | null;
}

function Bars({ title, rows, sources }: { title: string; rows: Row[]; sources: Sources }): ReactNode {
  const rest = rows.length > CHARTED ? rows.slice(CHARTED - 1) : [];
  const others = { name: counted(rest.length, 'other'), pages: rest.reduce((sum, { pages }) => sum + pages, 0) };
  const shown: Row[] = rest.length > 0 ? [...rows.slice(0, CHARTED - 1), others] : rows;
  const most = Math.max(...shown.map(({ pages }) => pages));
  return (
    <div className="panel column">
      <h2>{title}</h2>
      <ul className="bars">
        {shown.map(({ name, pages, picture }) => (
          <li key={name}>
            <ReportThumbnail picture={picture} sources={sources} />
            <span>
              <span className="name">{name}</span>
              <span className="bar" style={{ width: `${(100 * pages) / most}%` }} />
            </span>
            <span style={{ textAlign: 'right' }}>{number(pages)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Sample({ view }: { view: SiteView }): ReactNode {
  const { sample } = view.report;
  const missing = missingKinds(sample);
  return (
    <ReportSection
      id="sample"
      title="Sample for an accessibility audit"
      hint={`${counted(sample.length, 'page')}, chosen in the manner of WCAG-EM: the common pages, one of each template, and a tenth more at random. Add the steps of any process, such as a checkout, yourself.`}
    >
      <Cautions items={[missing && `None of the pages is ${missing}. If the site has one, add it to the sample.`]} />
      <ul className="cards">
        {sample.map((chosen) => (
          <li key={chosen.page}>
            <ReportPageCard view={view} id={chosen.page} />
            <p className="hint">{sampleReasons(chosen, view.pageOf(chosen.page)).join(', ')}</p>
          </li>
        ))}
      </ul>
    </ReportSection>
  );
}

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Sources } from '@/lib/report/parts';
import { REPORT_STYLE } from '@/lib/report/style';
import { apiUrl, withQuery } from '../_client/api';

export const SCREEN_SOURCES: Sources = {
  pictureUrl: (captureId, kind) => apiUrl(`/captures/${captureId}/${kind}`),
  pageUrl: (pageId) => `/pages/${pageId}`,
};

export function ReportStyle(): ReactNode {
  return <style>{REPORT_STYLE}</style>;
}

export function Downloads({
  path,
  query = {},
}: {
  path: string;
  query?: Record<string, string | undefined>;
}): ReactNode {
  return Object.entries({ html: 'HTML file', csv: 'CSV' }).map(([format, text]) => (
    <a key={format} href={apiUrl(withQuery(path, { ...query, format }))} className="button">
      <Download aria-hidden /> {text}
    </a>
  ));
}

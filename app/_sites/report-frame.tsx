import type { ReactNode } from 'react';
import type { Device } from '@/lib/render-request';
import type { Sources } from '@/lib/report/parts';
import { REPORT_STYLE } from '@/lib/report/style';
import { apiUrl, withQuery } from '../_client/api';
import { DownloadLink } from '../_ui/link';
import { Switch } from '../_ui/tabs';

export const SCREEN_SOURCES: Sources = {
  pictureUrl: (captureId, kind) => apiUrl(`/captures/${captureId}/${kind}`),
  pageUrl: (pageId) => `/pages/${pageId}`,
};

export function ReportStyle(): ReactNode {
  return <style>{REPORT_STYLE}</style>;
}

/** Shown only where there are captures for both. */
export function DeviceSwitch({
  device,
  devices,
  onChange,
}: {
  device: Device;
  devices: Device[];
  onChange(device: Device): void;
}): ReactNode {
  if (devices.every((other) => other === device)) return null;
  return <Switch label="Device" options={{ desktop: 'Desktop', mobile: 'Phone' }} value={device} onChange={onChange} />;
}

export function Downloads({
  path,
  query,
  more,
}: {
  path: string;
  query: Record<string, string | undefined>;
  more?: Record<string, string>;
}): ReactNode {
  return Object.entries({ html: 'HTML file', csv: 'CSV', junit: 'JUnit', ...more }).map(([format, text]) => (
    <DownloadLink key={format} href={apiUrl(withQuery(path, { ...query, format }))} text={text} />
  ));
}

import { STATUS_CODES } from 'node:http';
import { sheetText, type Sheet } from '@/lib/use-cases';
import type { ExportFormat } from '@/lib/schemas';

const SHEET_TYPES = { csv: 'text/csv', jsonl: 'application/jsonl' } as const;
export const SHEETS = Object.values(SHEET_TYPES);

export const MODEL_TYPE = 'application/vnd.pagekin.model+json';

export function problem(status: number, detail: string, headers: Record<string, string> = {}): Response {
  const body = JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, detail });
  return new Response(body, { status, headers: { ...headers, 'content-type': 'application/problem+json' } });
}

export function download(sheet: Sheet, format: ExportFormat): Response {
  const lines = sheetText(sheet, format);
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await lines.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
  });
  return new Response(body, { headers: fileHeaders(sheet.name, format, SHEET_TYPES[format]) });
}

export function downloadHtml(name: string, html: string): Response {
  return new Response(html, { headers: fileHeaders(name, 'html', 'text/html') });
}

export function downloadXml(name: string, xml: string): Response {
  return new Response(xml, { headers: fileHeaders(name, 'xml', 'application/xml') });
}

export function downloadModel({ name, text }: { name: string; text: string }): Response {
  return new Response(text, { headers: fileHeaders(name, 'pagekin-model', MODEL_TYPE) });
}

/** The name may be a user's, so nothing of it but letters and digits goes into a header. */
function fileHeaders(name: string, ending: string, type: string): Record<string, string> {
  const safe = encodeURIComponent(name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'pagekin');
  return {
    'content-type': `${type}; charset=utf-8`,
    'content-disposition': `attachment; filename*=UTF-8''${safe}.${ending}`,
  };
}

/** A capture's pictures never change. */
export function picture(body: Uint8Array | string): Response {
  const headers = {
    'content-type': typeof body === 'string' ? 'image/svg+xml' : 'image/jpeg',
    'cache-control': 'private, max-age=86400, immutable',
    vary: 'cookie',
  };
  return new Response(body as BodyInit, { headers });
}

export function withCookies(response: Response, cookies: string[]): Response {
  for (const cookie of cookies) response.headers.append('set-cookie', cookie);
  return response;
}

// What the commands, the MCP server and the library say of an extraction.
import type { Extraction } from '@/lib/segment/types';
import type { Answered } from './types';

export type ExtractedPage = Extraction & Pick<Answered['answer'], 'pageType' | 'rendered' | 'notes'>;

export function extractedPage({ content, answer: { pageType, rendered, notes } }: Answered): ExtractedPage {
  return { notes, pageType, rendered, ...content! };
}

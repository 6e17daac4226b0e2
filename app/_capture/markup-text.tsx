'use client';
import type { ReactNode } from 'react';
import type { Content } from '@/lib/schemas';
import { useAnalysis } from '../_client/hooks';
import { WhenAnalysed } from '../_ui/status';

interface Props {
  captureId: string;
  title: string | null;
  /** Offers to render it. */
  action?: ReactNode;
}

/** In place of the screenshot of a page that is known only by its markup. */
export function MarkupText({ captureId, title, action }: Props): ReactNode {
  const analysis = useAnalysis<Content>(`/captures/${captureId}/content`);
  return (
    <div className="card flex max-h-[50dvh] min-w-0 flex-col self-start lg:max-h-[calc(100dvh-16rem)]">
      <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2">
        <p className="text-xs text-muted">Only its HTML was read, so it has no screenshot.</p>
        {action}
      </div>
      <div
        tabIndex={0}
        role="group"
        aria-label="Text of the page"
        dir="auto"
        className="overflow-y-auto p-4 wrap-anywhere"
      >
        <p className="mb-2 text-lg font-semibold">{title}</p>
        <WhenAnalysed analysis={analysis} doing="Reading the text">
          {({ text }) => <p className="leading-6 whitespace-pre-wrap">{text || 'Its HTML holds no text.'}</p>}
        </WhenAnalysed>
      </div>
    </div>
  );
}

'use client';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, apiUrl } from '@/app/_client/api';
import { ActionButton } from '@/app/_ui/forms';

export function DownloadModel({ corpusId }: { corpusId: string }): ReactNode {
  const path = `/corpora/${corpusId}/model/export?wait=120`;
  // The first request waits for the training, and shows a failure here. A plain link could do neither.
  const work = (): Promise<void> => api('GET', path).then(() => location.assign(apiUrl(path)));
  return (
    <ActionButton work={work}>
      <Download aria-hidden /> Download the model
    </ActionButton>
  );
}

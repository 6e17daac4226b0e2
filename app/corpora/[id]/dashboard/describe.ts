import { METHOD_INFO } from '@/lib/analyse/types';
import type { Evaluation } from '@/lib/schemas';

const PROTOCOLS = {
  'by-site': 'by site',
  'by-page': 'by page (says nothing about new sites)',
  'test-set': 'on',
  'leave-one-out': 'leave-one-out (optimistic)',
};

export function methodOf({ options: { method, paper } }: Evaluation): string {
  if (!METHOD_INFO[method].readsPaperOptions) return method;
  return `paper (${paper.tags} tags, ${paper.grid.columns}×${paper.grid.rows}, k = ${paper.k}, ${paper.similarity})`;
}

export function testOf({ options, report }: Evaluation): string {
  const [test, from] = [options.test ? ` “${options.test.name}”` : '', options.modality ? ', from markup' : ''];
  return `${options.target}, ${PROTOCOLS[report?.protocol ?? options.protocol]}${test}${from}`;
}

export type CountedUnit = 'page' | 'capture';

/** What a report counts. The paper's leave-one-out tests each capture, as published. Every other test counts a page once. */
export function countedUnitOf({ options }: Evaluation): CountedUnit {
  return METHOD_INFO[options.method].readsPaperOptions && options.protocol === 'leave-one-out' ? 'capture' : 'page';
}

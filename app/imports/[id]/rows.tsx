import type { ReactNode } from 'react';
import { Stats, DataTable } from '@/app/_ui/layout';
import type { Rejection, Tally } from '@/lib/schemas';
import { number } from '@/lib/quantities';

export function TallyStats({ tally, added }: { tally: Tally; added: string }): ReactNode {
  return (
    <Stats
      items={[
        { label: 'Rows', value: number(tally.total) },
        {
          label: added,
          value: number(tally.added),
          hint: tally.restored > 0 && `${number(tally.restored)} had been deleted`,
        },
        {
          label: 'Duplicates',
          value: number(tally.duplicates),
          hint: [
            tally.labelled > 0 && `${number(tally.labelled)} bring a label`,
            tally.updated && `${number(tally.updated)} bring a URL or site`,
          ]
            .filter(Boolean)
            .join(', '),
        },
        {
          label: 'Rejected',
          value: number(tally.rejected),
          hint: tally.conflicts > 0 && `${number(tally.conflicts)} conflict with a page’s label`,
        },
      ]}
    />
  );
}

export function Rejections({ rejections }: { rejections: Rejection[] }): ReactNode {
  return (
    <DataTable label="Rejected rows" columns={['Row', 'Input', 'Reason']}>
      {rejections.map(({ row, input, reason }, index) => (
        <tr key={index}>
          <td>{row}</td>
          <td className="w-2/5 wrap-anywhere">
            <bdi>{input}</bdi>
          </td>
          <td className="wrap-anywhere">{reason}</td>
        </tr>
      ))}
    </DataTable>
  );
}

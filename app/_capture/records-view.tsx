'use client';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { CSV_BOM } from '@/lib/formats/export';
import { counted } from '@/lib/quantities';
import { recordLines, RECORDS_HEADER } from '@/lib/formats/records';
import type { Capture, PageRecord } from '@/lib/schemas';
import { useAnalysis } from '../_client/hooks';
import { Empty, Section } from '../_ui/layout';
import { OutsideLink } from '../_ui/link';
import { WhenAnalysed } from '../_ui/status';
import { Mark, scrollToRow, ScreenshotView, SplitView } from './screenshot';

const COLUMNS = { price: 'Price', date: 'Date', url: 'Link', image: 'Picture' } as const;
type Column = keyof typeof COLUMNS;

export function RecordsView({ capture }: { capture: Capture }): ReactNode {
  const analysis = useAnalysis<PageRecord[]>(`/captures/${capture.id}/records`);
  const [selected, select] = useState<PageRecord>();
  const picture = (
    <ScreenshotView capture={capture} focus={selected?.box ?? undefined}>
      {analysis.result?.map(
        (record, index) =>
          record.box && (
            <Mark key={index} box={record.box} strong={record === selected} onClick={() => select(record)} />
          ),
      )}
    </ScreenshotView>
  );
  return (
    <SplitView picture={picture} wide>
      <WhenAnalysed analysis={analysis} doing="Finding the records">
        {(records) =>
          records.length === 0 ? (
            <Empty title="No listing was found on this page">
              Records are what a page repeats, such as products, posts or search results.
            </Empty>
          ) : (
            <Section
              title={counted(records.length, 'record')}
              hint="Choose a row to see it on the page. The download also has each record’s whole text."
              actions={
                <button className="button" onClick={() => download(records, capture.name)}>
                  <Download aria-hidden /> CSV
                </button>
              }
            >
              <RecordTable records={records} selected={selected} onSelect={select} />
            </Section>
          )
        }
      </WhenAnalysed>
    </SplitView>
  );
}

function download(records: PageRecord[], input: string): void {
  const file = new Blob([CSV_BOM, RECORDS_HEADER, recordLines(records, input)], { type: 'text/csv' });
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: 'records.csv' });
  link.click();
  URL.revokeObjectURL(link.href);
}

interface TableProps {
  records: PageRecord[];
  selected: PageRecord | undefined;
  onSelect(record: PageRecord): void;
}

/** A column that is empty throughout is left out. */
function RecordTable({ records, selected, onSelect }: TableProps): ReactNode {
  const columns = (Object.keys(COLUMNS) as Column[]).filter((column) => records.some((record) => record[column]));
  return (
    <div data-list role="group" aria-label="Records" className="card relative max-h-[min(70dvh,40rem)] overflow-auto">
      <table className="rows stacked">
        <thead>
          <tr>
            {['Title', ...columns.map((column) => COLUMNS[column])].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {records.map((record, index) => (
            <tr
              key={index}
              ref={record === selected ? scrollToRow : undefined}
              onClick={() => onSelect(record)}
              className={record === selected ? 'bg-accent/10' : 'cursor-pointer hover:bg-sunken'}
            >
              <th scope="row" className="own-line w-full">
                <button aria-pressed={record === selected} className="line-clamp-2 text-left wrap-anywhere">
                  <bdi>{record.title ?? `Record ${index + 1}`}</bdi>
                </button>
                <bdi className="line-clamp-1 text-xs wrap-anywhere text-muted">
                  {record.text.replace(record.title ?? '', '')}
                </bdi>
              </th>
              {columns.map((column) => (
                <td key={column} data-label={COLUMNS[column]} className="whitespace-nowrap">
                  <Cell record={record} column={column} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A picture is a link too, since showing it would call its site from the reader's browser. */
function Cell({ record, column }: { record: PageRecord; column: Column }): ReactNode {
  const value = record[column];
  if (!value) return null;
  if (column === 'price' || column === 'date') return <bdi>{value}</bdi>;
  return <OutsideLink url={value}>Open</OutsideLink>;
}

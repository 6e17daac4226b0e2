import type { ReactNode } from 'react';
import { counted } from '@/lib/quantities';
import type { Approval, CategoryEvent, LabelEvent } from '@/lib/schemas';
import { Dot } from './category';

const name = (category: string | null): ReactNode => <bdi className="font-medium">{category}</bdi>;

export function eventText({ action, from, to }: LabelEvent): ReactNode {
  if (action === 'delete') return 'Deleted';
  if (action === 'restore') return 'Restored';
  if (action === 'confirm') return <>Confirmed {name(to)}</>;
  if (action === 'accept') return <>Accepted the guess {name(to)}</>;
  if (from === null) return <>Labelled {name(to)}</>;
  return to === null ? (
    <>Took off the label {name(from)}</>
  ) : (
    <>
      Changed {name(from)} to {name(to)}
    </>
  );
}

export function approvalText({ subject, pages, findings }: Approval): ReactNode {
  return (
    <>
      Approved {counted(pages, 'page')}, with {counted(findings, 'finding')}:{' '}
      <bdi className="font-medium">{subject}</bdi>
    </>
  );
}

export function categoryEventText({ action, category, from, to }: CategoryEvent): ReactNode {
  const own = name(category.name);
  switch (action) {
    case 'create':
      return <>Created the category {own}</>;
    case 'rename':
      return (
        <>
          Renamed the category {own} to {name(to)}
        </>
      );
    case 'recolour':
      return (
        <>
          Changed the colour of {own} from <Dot colour={from} /> {from} to <Dot colour={to} /> {to}
        </>
      );
    case 'describe':
      return (
        <>
          {to ? (
            <>
              Set the guideline of {own} to “<bdi>{to}</bdi>”
            </>
          ) : (
            <>Removed the guideline of {own}</>
          )}
          {from && (
            <span className="block text-xs text-muted">
              It was “<bdi>{from}</bdi>”
            </span>
          )}
        </>
      );
    case 'merge':
      return (
        <>
          Merged the category {own} into {name(to)}
        </>
      );
    case 'delete':
      return <>Deleted the category {own}</>;
  }
}

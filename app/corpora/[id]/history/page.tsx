import type { ReactNode } from 'react';
import { withQuery } from '@/app/_client/api';
import { load, queryOf, type ScreenProps } from '@/app/_server/screen';
import { approvalText, categoryEventText, eventText } from '@/app/_ui/history';
import { Empty, Pager, Section, DataTable } from '@/app/_ui/layout';
import { ButtonLink, NameLink, shortUrl } from '@/app/_ui/link';
import { LocalTime } from '@/app/_ui/time';
import type { Approval, CategoryEvent, LabelEvent, Paged } from '@/lib/schemas';
import { listCategoryHistory, listWholeHistory } from '@/lib/use-cases';

type Event = LabelEvent | CategoryEvent | Approval;

export default async function HistoryScreen(props: ScreenProps<'id'>): Promise<ReactNode> {
  const [{ id }, { cursor, of }] = await Promise.all([props.params, queryOf(props)]);
  // One merge can relabel thousands of pages, and bury its own entry under theirs.
  const onlyCategories = of === 'categories';
  const list = onlyCategories ? listCategoryHistory : listWholeHistory;
  const { items, next } = await load<Paged<Event>>((db, actor) => list(db, actor, id, { cursor, limit: 50 }));
  const path = `/corpora/${id}/history`;
  return (
    <Section
      title={onlyCategories ? 'Changes to categories' : 'Changes and approvals'}
      actions={
        <ButtonLink href={withQuery(path, { of: onlyCategories ? null : 'categories' })}>
          {onlyCategories ? 'Show all changes' : 'Only categories'}
        </ButtonLink>
      }
    >
      {items.length === 0 ? (
        <Empty title="Nothing has changed yet">Each change is listed here, with who made it.</Empty>
      ) : (
        <DataTable stacked label="History" columns={['When', 'Who', 'What', 'Page']}>
          {items.map((event) => (
            <Row key={event.id} event={event} />
          ))}
        </DataTable>
      )}
      <Pager first={cursor ? withQuery(path, { of }) : null} next={next && withQuery(path, { of, cursor: next })} />
    </Section>
  );
}

function Row({ event }: { event: Event }): ReactNode {
  return (
    <tr>
      <td className="text-muted">
        <LocalTime at={event.at} />
      </td>
      <td className="max-w-48 truncate">
        <bdi>{event.actor}</bdi>
      </td>
      {'page' in event ? (
        <>
          <td className="own-line max-w-96 truncate">{eventText(event)}</td>
          <td className="max-w-md truncate">
            <NameLink href={`/pages/${event.page.id}`} name={shortUrl(event.page.name)} />
          </td>
        </>
      ) : (
        <td colSpan={2} className="own-line wrap-anywhere">
          {'subject' in event ? approvalText(event) : categoryEventText(event)}
        </td>
      )}
    </tr>
  );
}

import { useState, type ReactNode } from 'react';
import { labelWithUndo, type Label } from '@/app/_client/labels';
import { tell } from '@/app/_client/messages';
import { Tag } from '@/app/_ui/category';
import { Dialog, Form, type Values } from '@/app/_ui/forms';
import { shortUrl } from '@/app/_ui/link';
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { namesPageType } from '@/lib/analyse/page-types/namesakes';
import { MAX_NAME_LENGTH, nameKey } from '@/lib/formats/names';
import { counted, number } from '@/lib/quantities';
import type { Corpus, Groups } from '@/lib/schemas';

const NAMED_PAGES = 3;

type Group = Groups['groups'][number];

export interface GroupLabelProps {
  corpus: Corpus;
  group: Group;
  onChange(): Promise<unknown>;
}

/** What naming a group will do. It is fixed at that moment, so that exactly what was shown is what is confirmed. */
interface Plan {
  label: Label;
  pages: Group['pages'];
  replaced: Group['labels'];
}

export function GroupLabel({ corpus, group, onChange }: GroupLabelProps): ReactNode {
  const [unconfirmed, setUnconfirmed] = useState<Plan | null>(null);
  const categories = [...group.labels.map(({ category }) => category), ...corpus.categories];
  // The field may still hold a name from before a colleague renamed that category.
  const [earlier] = useState(categories);
  const apply = ({ pages, label }: Plan): Promise<void> =>
    labelWithUndo(corpus.id, pages, label, onChange).finally(() => void onChange());

  async function submit({ name }: Values): Promise<void> {
    const label: Label = [...categories, ...earlier].find((known) => nameKey(known.name) === nameKey(name)) ?? { name };
    const pages = group.pages.filter(({ categoryId }) => categoryId !== label.id);
    const plan = { label, pages, replaced: group.labels.filter(({ category }) => category.id !== label.id) };
    if (pages.length === 0) tell(`Every page of this group is already labelled “${label.name}”.`);
    else if (plan.replaced.length > 0) setUnconfirmed(plan);
    else await apply(plan);
  }

  return (
    <>
      <Form inline submit="Make this a category" onSubmit={submit}>
        <input
          name="name"
          list="categories"
          aria-label="Category"
          placeholder="Category"
          required
          maxLength={MAX_NAME_LENGTH}
          defaultValue={
            group.labels.at(0)?.category.name ?? nameByPageType(group, corpus) ?? guessName(group.urlPattern)
          }
          className="input w-32 flex-1"
        />
      </Form>
      {unconfirmed && (
        <Confirmation plan={unconfirmed} onSubmit={() => apply(unconfirmed)} onClose={() => setUnconfirmed(null)} />
      )}
    </>
  );
}

function Confirmation({ plan, ...dialog }: { plan: Plan; onSubmit(): Promise<void>; onClose(): void }): ReactNode {
  const { label, pages, replaced } = plan;
  const count = replaced.reduce((sum, one) => sum + one.pages, 0);
  return (
    <Dialog
      title={`Replace ${counted(count, 'label')} with “${label.name}”?`}
      submit={`Label ${counted(pages.length, 'page')}`}
      {...dialog}
    >
      <ul
        aria-label="Labels that will be replaced"
        tabIndex={0}
        className="flex max-h-64 flex-col gap-2 overflow-y-auto"
      >
        {replaced.map(({ category }) => {
          const own = pages.filter(({ categoryId }) => categoryId === category.id);
          return (
            <li key={category.id}>
              <span className="flex items-center gap-2">
                <Tag category={category} /> <span className="shrink-0 text-muted">{counted(own.length, 'page')}</span>
              </span>
              {own.slice(0, NAMED_PAGES).map(({ id, url }) => (
                <bdi key={id} className="block truncate pl-4 text-xs text-muted">
                  {shortUrl(url)}
                </bdi>
              ))}
              {own.length > NAMED_PAGES && (
                <span className="pl-4 text-xs text-muted">and {number(own.length - NAMED_PAGES)} more</span>
              )}
            </li>
          );
        })}
      </ul>
      <p>
        {pages.length > count && `${counted(pages.length - count, 'unlabelled page')} will get the label too. `}You can
        undo this afterwards.
      </p>
    </Dialog>
  );
}

/** Where the corpus already has a category for the page type, its own spelling is kept, so that no twin is made. */
function nameByPageType({ pageType }: Group, { categories }: Corpus): string | null {
  if (!pageType || pageType.unsure || pageType.name === 'other') return null;
  const { title } = PAGE_TYPES[pageType.name];
  return categories.find(({ name }) => namesPageType(name, pageType.name))?.name ?? title;
}

/** The last fixed word of the path is often the template's name. Failing that, the host will do. */
function guessName(urlPattern: string): string {
  const parts = urlPattern.replace(/^https?:\/\//, '').split('/');
  return parts.findLast((part) => /^[\p{L}.-]+$/u.test(part)) ?? '';
}

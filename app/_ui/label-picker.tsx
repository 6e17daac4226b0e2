'use client';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CategoryTag } from '@/lib/schemas';
import { MAX_NAME_LENGTH } from '@/lib/formats/names';
import { withNone, type Label } from '../_client/labels';
import { Tag } from './category';
import { DialogForm } from './forms';
import { InputField } from './layout';

interface Props {
  categories: CategoryTag[];
  /** The id of the category that is already chosen. */
  current?: string;
  disabled?: boolean;
  onPick(label: Label): void;
}

/** One click for any category, and a way to name a new one. */
export function LabelPicker({ categories, current, disabled, onPick }: Props): ReactNode {
  return (
    <div role="group" aria-label="Categories" className="flex min-w-0 flex-wrap gap-1.5">
      {withNone(categories).map((category) => (
        <button
          key={category.name}
          type="button"
          disabled={disabled}
          aria-pressed={current !== undefined && category.id === current}
          onClick={() => onPick(category)}
          className="button max-w-56 aria-pressed:border-accent aria-pressed:bg-accent/10"
        >
          <Tag category={category} />
        </button>
      ))}
      <NewLabel onPick={onPick} />
    </div>
  );
}

export function NewLabel({ onPick }: Pick<Props, 'onPick'>): ReactNode {
  return (
    <DialogForm
      opener={
        <>
          <Plus aria-hidden /> New category
        </>
      }
      openerClass="quiet"
      title="Label with a new category"
      submit="Label"
      onSubmit={async ({ name }) => onPick({ name })}
    >
      <InputField label="Name" name="name" required maxLength={MAX_NAME_LENGTH} />
    </DialogForm>
  );
}

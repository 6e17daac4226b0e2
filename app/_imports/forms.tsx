'use client';
import type { ReactNode } from 'react';
import type { Corpus, CorpusSummary } from '@/lib/schemas';
import { MAX_NAME_LENGTH, nameKey } from '@/lib/formats/names';
import { useParam } from '../_client/hooks';
import { CorpusOptions } from '../_ui/corpus-options';
import { Check, Field } from '../_ui/layout';
import { InputsForm } from './inputs-form';

export function AddPagesForm({ corpus }: { corpus: Corpus }): ReactNode {
  const [suggested] = useParam('category');
  /** A category that this screen knows goes by its id, which still holds if a colleague renames it. */
  const choiceOf = (typed: string): object => {
    const known = corpus.categories.find(({ name }) => nameKey(name) === nameKey(typed));
    return known ? { categoryId: known.id } : { category: typed || undefined };
  };
  return (
    <InputsForm
      path={`/corpora/${corpus.id}/imports`}
      submit="Preview"
      bodyOf={({ category, folders }) => ({
        preview: true,
        ...choiceOf(category.trim()),
        foldersAsCategories: Boolean(folders),
      })}
      options={<Check name="folders">Take sub-folders’ names as categories</Check>}
    >
      <Field label="Category, for pages that name none">
        <input
          name="category"
          list="categories"
          maxLength={MAX_NAME_LENGTH}
          defaultValue={suggested}
          placeholder="Leave them unlabelled"
          autoComplete="off"
          className="input"
        />
      </Field>
      <datalist id="categories">
        {corpus.categories.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
    </InputsForm>
  );
}

export function ClassifyListForm({ corpora }: { corpora: CorpusSummary[] }): ReactNode {
  const [chosen] = useParam('corpus');
  return (
    <InputsForm
      path="/batches"
      submit="Classify them all"
      bodyOf={({ corpus, render, answersOnly }) => ({
        corpus: corpus || undefined,
        render,
        keep: answersOnly ? 'none' : 'all',
      })}
      options={<Check name="answersOnly">Keep the answers only, and no screenshots</Check>}
    >
      <Field label="Classify with">
        <select name="corpus" defaultValue={chosen} className="input">
          <CorpusOptions corpora={corpora} />
        </select>
      </Field>
      <Field label="Render the pages">
        <select name="render" defaultValue="auto" className="input">
          <option value="auto">Only where the markup is not enough</option>
          <option value="always">Always: slowest, with screenshots</option>
          <option value="never">Never: fastest</option>
        </select>
      </Field>
    </InputsForm>
  );
}

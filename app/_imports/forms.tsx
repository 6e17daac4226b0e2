'use client';
import type { ReactNode } from 'react';
import { METHOD_INFO } from '@/lib/analyse/types';
import type { Corpus, CorpusSummary } from '@/lib/schemas';
import { MAX_NAME_LENGTH, nameKey } from '@/lib/formats/names';
import { useParam } from '../_client/hooks';
import { CategoryNames } from '../_ui/category';
import { CorpusOptions } from '../_ui/corpus-options';
import { Check, InputField, SelectField } from '../_ui/layout';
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
      bodyOf={({ category, folders, render }) => ({
        preview: true,
        ...choiceOf(category.trim()),
        foldersAsCategories: Boolean(folders),
        render,
      })}
      options={<Check name="folders">Take sub-folders’ names as categories</Check>}
    >
      <InputField
        label="Category, for pages that name none"
        name="category"
        list="categories"
        maxLength={MAX_NAME_LENGTH}
        defaultValue={suggested}
        placeholder="Leave them unlabelled"
        autoComplete="off"
      />
      <CategoryNames categories={corpus.categories} />
      {METHOD_INFO[corpus.method].readsMarkup && (
        <SelectField label="Render the pages" name="render">
          <option value="always">Always: slowest, with screenshots</option>
          <option value="auto">Only where the markup is not enough</option>
          <option value="never">Never: fastest</option>
        </SelectField>
      )}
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
      <SelectField label="Classify with" name="corpus" defaultValue={chosen}>
        <CorpusOptions corpora={corpora} />
      </SelectField>
      <SelectField label="Render the pages" name="render" defaultValue="auto">
        <option value="auto">Only where the markup is not enough</option>
        <option value="always">Always: slowest, with screenshots</option>
        <option value="never">Never: fastest</option>
      </SelectField>
    </InputsForm>
  );
}

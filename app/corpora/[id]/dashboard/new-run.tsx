'use client';
import type { ReactNode } from 'react';
import { api } from '@/app/_client/api';
import { DialogForm, type Values } from '@/app/_ui/forms';
import { Check, SelectField } from '@/app/_ui/layout';
import { MethodField, PaperFields, paperOf } from '@/app/_ui/methods';
import type { Corpus, CorpusSummary, Evaluation } from '@/lib/schemas';

export function NewRun({ corpus, others }: { corpus: Corpus; others: CorpusSummary[] }): ReactNode {
  async function start(values: Values): Promise<string> {
    const [protocol, target] = values.test.split(' ');
    const { id } = await api<Evaluation>('POST', `/corpora/${corpus.id}/evaluations`, {
      method: values.method,
      ...(protocol === 'test' ? { test: target } : { protocol, target }),
      render: values.markup ? 'never' : undefined,
      ...paperOf(values),
    });
    return `/corpora/${corpus.id}/dashboard?run=${id}`;
  }
  return (
    <DialogForm opener="New evaluation" openerClass="primary" title="New evaluation" submit="Evaluate" onSubmit={start}>
      <SelectField
        label="Test"
        hint="Leave-one-out gives optimistic scores, because the model also learns from other pages of the same site."
        name="test"
      >
        <option value="by-site category">The category, on sites never seen</option>
        <option value="by-page category">The category, on the rest of these sites</option>
        {others.map(({ id, name }) => (
          <option key={id} value={`test ${id}`}>
            The category, on the labelled pages of “{name}”
          </option>
        ))}
        <option value="leave-one-out category">The category, leave-one-out</option>
        <option value="leave-one-out site">The site, leave-one-out</option>
      </SelectField>
      <Check name="markup">Score the answers from markup, with no browser</Check>
      <MethodField method={corpus.method} />
      <PaperFields paper={corpus.paper} />
    </DialogForm>
  );
}

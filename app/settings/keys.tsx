'use client';
import { useState, type ReactNode } from 'react';
import type { ApiKey } from '@/lib/auth/shapes';
import { api } from '../_client/api';
import { ApiButton, DialogForm } from '../_ui/forms';
import { Field, Section, Table } from '../_ui/layout';
import { Time } from '../_ui/time';
import { Secret } from './secret';

export function Keys({ keys }: { keys: ApiKey[] }): ReactNode {
  const [fresh, setFresh] = useState<string>();
  const create = (
    <DialogForm
      opener="New key"
      title="New API key"
      submit="Create"
      onSubmit={async (values) => setFresh((await api<{ key: string }>('POST', '/keys', values)).key)}
    >
      <Field label="What is it for?">
        <input name="name" required maxLength={100} className="input" />
      </Field>
    </DialogForm>
  );
  return (
    <Section title="API keys" hint="A key lets a script, or the command line’s --server, act as you." actions={create}>
      <Secret label="The new key" text={fresh} />
      {keys.length > 0 && (
        <Table label="API keys" columns={['Name', 'Key', 'Acts as', 'Last used', '']}>
          {keys.map(({ id, name, prefix, user, usedAt }) => (
            <tr key={id}>
              <td className="max-w-52 truncate">
                <bdi>{name}</bdi>
              </td>
              <td>
                <code className="text-xs">{prefix}…</code>
              </td>
              <td className="max-w-40 truncate">
                <bdi>{user}</bdi>
              </td>
              <td className="text-muted">{usedAt ? <Time at={usedAt} /> : 'Never'}</td>
              <td className="py-1 text-right">
                <ApiButton method="DELETE" path={`/keys/${id}`} className="quiet">
                  Revoke
                </ApiButton>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}

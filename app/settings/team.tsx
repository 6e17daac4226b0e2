'use client';
import { useState, type ReactNode } from 'react';
import type { Role } from '@/lib/auth/actor';
import type { Invite, User } from '@/lib/auth/shapes';
import { api } from '../_client/api';
import { useAction } from '../_client/hooks';
import { ApiButton, DialogForm, type Values } from '../_ui/forms';
import { Field, Section, Table } from '../_ui/layout';
import { Notice } from '../_ui/status';
import { Time } from '../_ui/time';
import { Secret } from './secret';

const ROLES: Record<Role, string> = {
  viewer: 'looks, and classifies pages',
  curator: 'also labels, imports and evaluates',
  owner: 'also manages people',
};

export function Team({
  users,
  invites,
  publicUrl,
}: {
  users: User[];
  invites: Invite[];
  publicUrl?: string;
}): ReactNode {
  const { error, run } = useAction();
  const [link, setLink] = useState<string>();
  async function invite(values: Values): Promise<void> {
    const { token } = await api<{ token: string }>('POST', '/invites', values);
    setLink(new URL(`/join/${token}`, publicUrl ?? location.origin).href);
  }
  const inviting = (
    <DialogForm opener="Invite someone" title="Invite someone" submit="Make a link" onSubmit={invite}>
      <Field label="Role" hint="The link admits one person, within a week.">
        <select name="role" defaultValue="curator" className="input">
          {Object.entries(ROLES).map(([role, hint]) => (
            <option key={role} value={role}>
              {role}: {hint}
            </option>
          ))}
        </select>
      </Field>
    </DialogForm>
  );
  return (
    <Section title="Team" actions={inviting}>
      <Secret label="The invitation’s link" text={link} />
      <Notice tone="bad">{error}</Notice>
      <Table label="Team" columns={['Name', 'Email', 'Role', '']}>
        {users.map(({ id, name, email, role }) => (
          <tr key={id}>
            <td className="max-w-52 truncate">
              <bdi>{name}</bdi>
            </td>
            <td className="max-w-60 truncate">{email}</td>
            <td className="py-1">
              <select
                aria-label={`Role of ${name}`}
                className="input max-w-none"
                value={role}
                onChange={({ target: { value } }) => run(() => api('PATCH', `/users/${id}`, { role: value }))}
              >
                {Object.keys(ROLES).map((option) => (
                  <option key={option}>{option}</option>
                ))}
              </select>
            </td>
            <td className="py-1 text-right">
              <DialogForm
                opener="Remove"
                openerClass="quiet"
                title={`Remove ${name}?`}
                submit="Remove"
                danger
                onSubmit={() => api('DELETE', `/users/${id}`)}
              >
                <p>Their account and API keys go. Their labels and history stay.</p>
              </DialogForm>
            </td>
          </tr>
        ))}
        {invites.map(({ id, role, expiresAt }) => (
          <tr key={id} className="text-muted">
            <td colSpan={2}>
              Invited, until <Time at={expiresAt} />
            </td>
            <td>{role}</td>
            <td className="py-1 text-right">
              <ApiButton method="DELETE" path={`/invites/${id}`} className="quiet">
                Withdraw
              </ApiButton>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

'use client';
import type { ReactNode } from 'react';
import { api } from '../_client/api';
import { Form } from '../_ui/forms';
import { Field } from '../_ui/layout';

interface Props {
  /** The route that takes the credentials and signs in. */
  path: string;
  submit: string;
  /** Given for a new account, which also needs a name. */
  minPasswordLength?: number;
  token?: string;
  then: string;
}

export function AccountForm({ path, submit, minPasswordLength, token, then }: Props): ReactNode {
  const isNew = minPasswordLength !== undefined;
  return (
    <div className="card w-full max-w-sm p-4">
      <Form submit={submit} onSubmit={(values) => api('POST', path, { ...values, token }).then(() => then)}>
        {isNew && (
          <Field label="Name">
            <input name="name" required maxLength={100} autoComplete="name" className="input" />
          </Field>
        )}
        <Field label="Email">
          <input name="email" type="email" required autoComplete="username" className="input" />
        </Field>
        <Field label="Password" hint={isNew && `At least ${minPasswordLength} characters.`}>
          <input
            name="password"
            type="password"
            required
            minLength={minPasswordLength}
            autoComplete={isNew ? 'new-password' : 'current-password'}
            className="input"
          />
        </Field>
      </Form>
    </div>
  );
}

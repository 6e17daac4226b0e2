import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { visitor } from '../_server/screen';
import { AccountForm } from '../_team/account-form';

export const metadata = { title: 'Sign in' };

export default async function SignIn(): Promise<ReactNode> {
  if (await visitor()) redirect('/');
  return (
    <div className="flex flex-col items-center gap-4 pt-16">
      <h1 className="text-xl font-semibold tracking-tight">Sign in</h1>
      <AccountForm path="/session" submit="Sign in" then="/" />
      <p className="max-w-sm text-center text-xs text-muted">
        An owner can invite you. A forgotten password is reset on the server, with{' '}
        <code>pagekin user reset-password</code>.
      </p>
    </div>
  );
}

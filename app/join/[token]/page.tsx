import type { ReactNode } from 'react';
import { database } from '@/app/_server/db';
import type { ScreenProps } from '@/app/_server/screen';
import { AccountForm } from '@/app/_team/account-form';
import { findInvite } from '@/lib/auth';
import { MIN_PASSWORD_LENGTH } from '@/lib/auth/shapes';

export const metadata = { title: 'Join' };

export default async function Join({ params }: ScreenProps<'token'>): Promise<ReactNode> {
  const { token } = await params;
  const invite = await findInvite(database(), token);
  return (
    <div className="flex flex-col items-center gap-4 pt-16">
      <h1 className="text-xl font-semibold tracking-tight">
        {invite ? `Join as ${invite.role}` : 'This invitation has expired or been used'}
      </h1>
      {invite ? (
        <AccountForm path="/users" submit="Join" minPasswordLength={MIN_PASSWORD_LENGTH} token={token} then="/" />
      ) : (
        <p className="text-muted">Ask an owner for a new one.</p>
      )}
    </div>
  );
}

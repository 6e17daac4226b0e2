import { createOwner, hasAccounts } from '@/lib/auth/accounts';
import { COMMAND_LINE } from '@/lib/auth/actor';
import { NewAccount } from '@/lib/auth/shapes';
import type { Db } from '@/lib/db';
import { messageOf, UserError } from '@/lib/errors';
import { parse } from '@/lib/schemas/parse';
import { settings } from '@/lib/settings';
import { note } from '../output';
import { isLoopback } from './gate';

/** With no account there is no sign-in, so only this machine may be served. */
export async function checkOwner(db: Db): Promise<void> {
  const { host, ownerEmail: email, ownerPassword: password } = settings();
  if (await hasAccounts(db)) return;
  if (email || password) {
    try {
      await createOwner(
        db,
        COMMAND_LINE,
        parse(NewAccount, { name: email?.split('@')[0] ?? 'Owner', email: email ?? '', password: password ?? '' }),
      );
    } catch (cause) {
      throw new UserError(
        'invalid',
        `Could not create the owner from PAGEKIN_OWNER_EMAIL and PAGEKIN_OWNER_PASSWORD: ${messageOf(cause)}`,
        { cause },
      );
    }
    note(`Created the owner ${email}. Sign-in is on.`);
  } else if (!isLoopback(host)) {
    throw new UserError(
      'invalid',
      `Pagekin will not listen on ${host} until an owner exists, since anyone could use it. Run \`npx pagekin user add EMAIL\`, or set PAGEKIN_OWNER_EMAIL and PAGEKIN_OWNER_PASSWORD.`,
    );
  }
}

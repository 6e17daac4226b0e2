import { z } from 'zod';
import * as auth from '@/lib/auth';
import { ApiKey, Credentials, Invite, NewAccount, NewApiKey, Role, User } from '@/lib/auth/shapes';
import type { Db } from '@/lib/db';
import { countSignIn } from '../_core/limits';
import { withCookies } from '../_core/responses';
import { route } from '../_core/route';

const WithRole = z.strictObject({ role: Role });

async function signedIn(db: Db, user: User, { email, password }: Credentials): Promise<Response> {
  return withCookies(Response.json(user, { status: 201 }), await auth.signIn(db, { email, password }));
}

export const team = [
  route('GET', '/me', {
    summary: 'Say who is calling',
    access: 'viewer',
    response: z.object({ userId: z.string().nullable(), name: z.string(), role: Role }),
    run: async ({ actor }) => actor,
  }),
  route('POST', '/session', {
    summary: 'Sign in, for a cookie',
    access: 'public',
    body: Credentials,
    async run({ db, body, request }) {
      countSignIn(request, body.email);
      return withCookies(new Response(null, { status: 204 }), await auth.signIn(db, body));
    },
  }),
  route('DELETE', '/session', {
    summary: 'Sign out',
    access: 'viewer',
    run: async ({ db, request }) =>
      withCookies(new Response(null, { status: 204 }), await auth.signOut(db, request.headers)),
  }),
  route('POST', '/owner', {
    summary: 'Create the first account, which turns sign-in on',
    access: 'owner',
    body: NewAccount,
    status: 201,
    response: User,
    run: async ({ db, actor, body }) => signedIn(db, await auth.createOwner(db, actor, body), body),
  }),
  route('GET', '/users', {
    summary: 'List the accounts',
    access: 'owner',
    response: z.object({ items: z.array(User) }),
    run: async ({ db, actor }) => ({ items: await auth.listUsers(db, actor) }),
  }),
  route('POST', '/users', {
    summary: 'Accept an invitation',
    access: 'public',
    body: NewAccount.extend({ token: z.string().max(200) }),
    status: 201,
    response: User,
    async run({ db, body, request }) {
      countSignIn(request, body.email);
      return signedIn(db, await auth.acceptInvite(db, body.token, body), body);
    },
  }),
  route('PATCH', '/users/{id}', {
    summary: 'Change a role',
    access: 'owner',
    body: WithRole,
    response: User,
    run: ({ db, actor, params, body }) => auth.setRole(db, actor, params.id, body.role),
  }),
  route('DELETE', '/users/{id}', {
    summary: 'Delete an account and its keys',
    access: 'owner',
    run: ({ db, actor, params }) => auth.removeUser(db, actor, params.id),
  }),
  route('GET', '/invites', {
    summary: 'List open invitations',
    access: 'owner',
    response: z.object({ items: z.array(Invite) }),
    run: async ({ db, actor }) => ({ items: await auth.listInvites(db, actor) }),
  }),
  route('POST', '/invites', {
    summary: 'Invite one person, by the link /join/TOKEN',
    access: 'owner',
    body: WithRole,
    status: 201,
    response: Invite.extend({ token: z.string() }),
    run: ({ db, actor, body }) => auth.createInvite(db, actor, body.role),
  }),
  route('DELETE', '/invites/{id}', {
    summary: 'Withdraw an invitation',
    access: 'owner',
    run: ({ db, actor, params }) => auth.revokeInvite(db, actor, params.id),
  }),
  route('GET', '/keys', {
    summary: 'List your API keys; an owner sees everyone’s',
    access: 'viewer',
    response: z.object({ items: z.array(ApiKey) }),
    run: async ({ db, actor }) => ({ items: await auth.listApiKeys(db, actor) }),
  }),
  route('POST', '/keys', {
    summary: 'Create an API key that acts as you; it is shown once',
    access: 'viewer',
    submits: true,
    body: NewApiKey,
    status: 201,
    response: ApiKey.extend({ key: z.string() }),
    run: ({ db, actor, body }) => auth.createApiKey(db, actor, body.name),
  }),
  route('DELETE', '/keys/{id}', {
    summary: 'Revoke an API key',
    access: 'viewer',
    run: ({ db, actor, params }) => auth.revokeApiKey(db, actor, params.id),
  }),
];

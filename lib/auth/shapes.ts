import { z } from 'zod';
import { ROLES } from './actor';

export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 128;

export const Role = z.enum(ROLES);

export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email({ error: 'must be an email address' }));

export const Password = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `must have at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(MAX_PASSWORD_LENGTH, `must have at most ${MAX_PASSWORD_LENGTH} characters`);

const Name = z.string().trim().min(1, 'must not be empty').max(100);

export const NewAccount = z.object({ name: Name, email: Email, password: Password });
export type NewAccount = z.infer<typeof NewAccount>;

export const Credentials = z.object({ email: Email, password: z.string().max(MAX_PASSWORD_LENGTH) });
export type Credentials = z.infer<typeof Credentials>;

export const NewApiKey = z.object({ name: Name });

export const User = z.object({ id: z.string(), name: z.string(), email: z.string(), role: Role }).meta({ id: 'User' });
export type User = z.infer<typeof User>;

export const Invite = z.object({ id: z.string(), role: Role, expiresAt: z.iso.datetime() }).meta({ id: 'Invite' });
export type Invite = z.infer<typeof Invite>;

export const ApiKey = z
  .object({
    id: z.string(),
    name: z.string(),
    prefix: z.string(),
    user: z.string(),
    usedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'ApiKey' });
export type ApiKey = z.infer<typeof ApiKey>;

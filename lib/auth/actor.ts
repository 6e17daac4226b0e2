import { UserError } from '@/lib/errors';

/** Each may do all that the ones before it may. */
export const ROLES = ['viewer', 'curator', 'owner'] as const;
export type Role = (typeof ROLES)[number];

/** Who is acting. */
export interface Actor {
  /** Null for someone who needs no account. */
  userId: string | null;
  /** As history shows it. */
  name: string;
  role: Role;
}

/** Whoever sits at the machine, while no account exists. */
export const LOCAL_USER: Actor = { userId: null, name: 'Local user', role: 'owner' };

/** Whoever can open the database can do anything to it, so commands need no sign-in. */
export const COMMAND_LINE: Actor = { userId: null, name: 'Command line', role: 'owner' };

export function may(actor: Pick<Actor, 'role'>, role: Role): boolean {
  return ROLES.indexOf(actor.role) >= ROLES.indexOf(role);
}

export function need(actor: Actor, role: Role): void {
  if (!may(actor, role)) throw new UserError('forbidden', `This takes the ${role} role, and yours is ${actor.role}.`);
}

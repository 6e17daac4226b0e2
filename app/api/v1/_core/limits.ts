import { CLIENT_HEADER, RateLimit, type Actor } from '@/lib/auth';
import { settings } from '@/lib/settings';

const attemptsOnAccount = new RateLimit(10, 'attempts to sign in');
/** Higher, since a whole team may come through one proxy. */
const attemptsFromAddress = new RateLimit(60, 'attempts to sign in');
let submissions: RateLimit | undefined;

export function countSignIn(request: Request, email: string): void {
  attemptsFromAddress.take(request.headers.get(CLIENT_HEADER) ?? '');
  attemptsOnAccount.take(email);
}

export function countSubmission({ userId }: Actor): void {
  submissions ??= new RateLimit(settings().submissionsPerMinute, 'submissions');
  submissions.take(userId ?? '');
}

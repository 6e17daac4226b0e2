import { setTimeout as sleep } from 'node:timers/promises';
import { kindOfStatus, messageOf, UserError } from '@/lib/errors';
import { withoutCredentials } from '@/lib/formats/urls';
import { note } from '../output';

export interface Call {
  query?: object;
  /** A Blob goes as it is, and anything else as JSON. */
  body?: object;
}

/** A Pagekin server's API. */
export class Api {
  constructor(
    private readonly server: string,
    private readonly key: string | undefined,
  ) {}

  async json<T>(method: string, path: string, call: Call = {}): Promise<T> {
    const response = await this.send(method, path, call);
    if (!response.headers.get('content-type')?.startsWith('application/json')) throw this.notPagekin(response);
    return (await response.json()) as T;
  }

  async send(method: string, path: string, { query = {}, body }: Call = {}): Promise<Response> {
    const url = new URL(`${this.server.replace(/\/+$/, '')}/api/v1${path}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const headers = new Headers(this.key ? { authorization: `Bearer ${this.key}` } : {});
    if (body) headers.set('content-type', body instanceof Blob ? 'application/octet-stream' : 'application/json');

    for (;;) {
      const response = await fetch(url, {
        method,
        headers,
        redirect: 'manual',
        body: body instanceof Blob ? body : JSON.stringify(body),
      }).catch((error: Error) => {
        const cause = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? messageOf(error.cause ?? error);
        throw new UserError('unavailable', `Could not reach ${withoutCredentials(this.server)} (${cause}).`, {
          cause: error,
        });
      });
      if (response.ok) return response;
      if (!response.headers.get('content-type')?.startsWith('application/problem+json'))
        throw this.notPagekin(response);
      const { detail } = (await response.json()) as { detail: string };
      const retryAfterSecs = Number(response.headers.get('retry-after')) || undefined;
      if (response.status !== 429) {
        const hint = response.status === 401 ? ' Give a key with --api-key or PAGEKIN_API_KEY.' : '';
        throw new UserError(kindOfStatus(response.status), detail + hint, { retryAfterSecs });
      }
      const secs = retryAfterSecs ?? 1;
      note(`The server asks for a pause of ${secs} s.`);
      await sleep(secs * 1000);
    }
  }

  private notPagekin({ status }: Response): UserError {
    return new UserError(
      'unavailable',
      `${withoutCredentials(this.server)} did not answer as Pagekin does (HTTP ${status}).`,
    );
  }
}

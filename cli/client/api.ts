import { setTimeout as sleep } from 'node:timers/promises';
import createClient, {
  defaultPathSerializer,
  type Client,
  type ClientOptions,
  type ClientPathsWithMethod,
  type MaybeOptionalInit,
  type MethodResponse,
} from 'openapi-fetch';
import type { PathsOf } from '@/lib/api/route';
import { DATABASE_AWAY, isUserError } from '@/lib/errors';
import { note } from '../output';
import type { COMMAND_ROUTES } from './routes';

type Paths = PathsOf<(typeof COMMAND_ROUTES)[number]>;
type Verb = 'get' | 'post' | 'patch' | 'delete';

/** The route table as functions. Each gives its route's answer, or throws its refusal. */
export type Api = {
  [Each in Verb as Uppercase<Each>]: <
    Path extends ClientPathsWithMethod<Client<Paths>, Each>,
    Init extends MaybeOptionalInit<Paths[Path], Each & keyof Paths[Path]>,
  >(
    path: Path,
    init: Init,
  ) => Promise<MethodResponse<Client<Paths>, Each, Path, Init>>;
};

/** About two minutes' worth. */
const READS_WITHOUT_DATABASE = 24;

/**
 * The options' `fetch` must throw refusals. A call that meets a rate limit waits, and is made again. So does a read that
 * finds the database gone in the middle of a command, which may have been waiting for hours.
 */
export function createApi(options: ClientOptions): Api {
  const client = createClient<Record<string, Record<Verb, object>>>({ ...options, pathSerializer });
  let hasBegun = false;
  const caller = (verb: Verb) => async (path: string, init: object) => {
    for (let tries = 1; ; tries++) {
      try {
        const { data } = await client.request(verb, path, { ...init });
        hasBegun = true;
        return data;
      } catch (error) {
        if (!isUserError(error)) throw error;
        const mayReturn =
          error.message === DATABASE_AWAY && verb === 'get' && hasBegun && tries < READS_WITHOUT_DATABASE;
        if (!mayReturn && error.kind !== 'rate-limited') throw error;
        const secs = error.retryAfterSecs ?? 1;
        note(mayReturn ? 'Waiting for the database…' : `The server asks for a pause of ${secs} s.`);
        await sleep(secs * 1000);
      }
    }
  };
  return { GET: caller('get'), POST: caller('post'), PATCH: caller('patch'), DELETE: caller('delete') } as Api;
}

/** A corpus may be named `..`, which a URL would resolve. Names are trimmed, so a space after it changes nothing. */
function pathSerializer(path: string, params: Record<string, unknown>): string {
  return defaultPathSerializer(path, params).replace(/\/\.\.?(?=\/|$)/g, '$&%20');
}

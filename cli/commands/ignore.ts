import type { Api } from '../client/api';

export interface IgnoreFlags {
  /** False for `--no-ignore`. */
  ignore?: string[] | false;
}

/** For a command that must refuse a bad selector before it has a corpus to store it with. */
export async function checkSelectors(selectors: IgnoreFlags['ignore']): Promise<void> {
  if (selectors) selectors.forEach((await import('@/lib/site/facts/passing')).checkSelector);
}

/** Adds them to the corpus's own. A command that repeats those changes nothing, and so needs no curator. */
export async function storeSelectors(api: Api, corpus: string, given: IgnoreFlags['ignore']): Promise<void> {
  if (given === undefined) return;
  const params = { path: { corpus } };
  const { ignore: stored, version } = await api.GET('/corpora/{corpus}', { params });
  const ignore = given ? [...new Set([...stored, ...given.map((selector) => selector.trim())])] : [];
  if (ignore.length !== stored.length) await api.PATCH('/corpora/{corpus}', { params, body: { ignore, version } });
}

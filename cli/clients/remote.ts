import type { CorpusPageTypes, Import, SavedAccess } from '@/lib/schemas';
import { isUserError } from '@/lib/errors';
import { counted } from '@/lib/formats/quantities';
import { settings } from '@/lib/settings';
import { workerFlagsGiven } from '../invocation';
import { note } from '../output';
import { Api } from './api';
import { ANALYSIS_WAIT_SECS, WAIT_SECS, type Client } from './client';
import { uploadInputs } from './uploads';

export function remoteClient(server: string, key: string | undefined): Client {
  const api = new Api(server, key);
  const inCorpus = (name: string, rest: string = ''): string => `/corpora/${encodeURIComponent(name)}${rest}`;

  const download = async (path: string, query: object): Promise<AsyncIterable<Uint8Array>> =>
    (await api.send('GET', path, { query })).body as unknown as AsyncIterable<Uint8Array>;
  const render = <T>(path: string, body: object): Promise<T> => {
    sayWhatCannotApply();
    return api.json('POST', path, { body });
  };
  return {
    async submit({ purpose, corpus, options, access, inputs }) {
      sayWhatCannotApply();
      const uploads = await uploadInputs(api, inputs, options);
      if (purpose === 'pages') {
        await api.json('GET', inCorpus(corpus!)).catch((error: unknown) => {
          if (!isUserError(error) || error.kind !== 'not-found' || options.preview) throw error;
          return api.json('POST', '/corpora', { body: { name: corpus } });
        });
      }
      const [path, body] =
        purpose === 'pages'
          ? [inCorpus(corpus!, '/imports'), { ...options, uploads, access }]
          : ['/batches', { ...options, uploads, corpus, access }];
      return { id: (await api.json<Import>('POST', path, { body })).id, resumed: false };
    },
    getImport: (id) => api.json('GET', `/imports/${id}`),
    async leave({ id, state }) {
      if (state === 'preview') await api.json('POST', `/imports/${id}/cancel`);
    },
    rejections: (id, query) => api.json('GET', `/imports/${id}/rejections`, { query }),
    failures: (id, query) => api.json('GET', `/imports/${id}/failures`, { query }),
    answers: (id, query) => api.json('GET', `/batches/${id}/answers`, { query }),
    startEvaluation: (corpus, body) => api.json('POST', inCorpus(corpus, '/evaluations'), { body }),
    getEvaluation: (id) => api.json('GET', `/evaluations/${id}`, { query: { wait: WAIT_SECS } }),
    async ensurePageTypes(corpus) {
      // A server of an earlier release lacks this route. Any other fault shows in the request that follows.
      const counts = await api.json<CorpusPageTypes>('GET', inCorpus(corpus, '/page-types')).catch(() => null);
      if (counts?.pending)
        note(`${counted(counts.pending, 'page has', 'pages have')} no page type yet. The server is working them out.`);
    },
    groups: (corpus, filter) =>
      api.json('GET', inCorpus(corpus, '/groups'), { query: { ...filter, wait: ANALYSIS_WAIT_SECS } }),
    changes: (corpus) => api.json('GET', inCorpus(corpus, '/changes'), { query: { wait: ANALYSIS_WAIT_SECS } }),
    exportPages: (corpus, format) => download(inCorpus(corpus, '/export'), { format }),
    exportModel: (corpus) => download(inCorpus(corpus, '/model/export'), { wait: ANALYSIS_WAIT_SECS }),

    startCrawl: (body) => render('/crawls', body),
    getCrawl: (id) => api.json('GET', `/crawls/${id}`),
    siteReport: (corpus) => api.json('GET', inCorpus(corpus, '/report'), { query: { wait: ANALYSIS_WAIT_SECS } }),
    exportSiteReport: (corpus, format) => download(inCorpus(corpus, '/report/export'), { format }),
    captureAgain: (corpus, body) => render(inCorpus(corpus, '/capture'), body),
    checkMissingPaths: async (corpus, body) =>
      (await render<{ list: Import | null }>(inCorpus(corpus, '/comparison/checks'), body)).list,
    compare: (corpus, other) =>
      api.json('GET', inCorpus(corpus, '/comparison'), { query: { ...other, wait: ANALYSIS_WAIT_SECS } }),
    exportComparison: (corpus, other, format) => download(inCorpus(corpus, '/comparison/export'), { ...other, format }),
    listAccess: async () => (await api.json<{ items: SavedAccess[] }>('GET', '/access')).items,
    saveAccess: (body) => api.json('POST', '/access', { body }),
    deleteAccess: async (id) => void (await api.send('DELETE', `/access/${id}`)),
  };
}

function sayWhatCannotApply(): void {
  for (const flag of workerFlagsGiven()) note(`The server renders with its own settings, so ${flag} does not apply.`);
  if (settings().allowHosts.length > 0) note('The server uses its own allow-list, so --allow-host does not apply.');
}

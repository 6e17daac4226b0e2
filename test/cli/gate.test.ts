import { expect, test } from 'vitest';
import { refusal } from '@/cli/processes/gate';

const arrival = (headers, more = {}) => ({
  method: 'POST',
  address: '127.0.0.1',
  headers: { host: 'localhost:3000', ...headers },
  ...more,
});

test.each(['localhost:3000', '127.0.0.1:3000', '[::1]:3000', 'LOCALHOST'])(
  'with no accounts, this machine is served as %s',
  (host) => {
    expect(refusal(arrival({ host, origin: `http://${host}` }), false)).toBeNull();
  },
);

test.each([
  ['a name that was pointed here', arrival({ host: 'rebound.example:3000' })],
  ['a name that only starts like ours', arrival({ host: '127.0.0.1.example' })],
  ['no name', arrival({ host: undefined })],
  ['another machine', arrival({}, { address: '192.0.2.7' })],
  ['a proxy', arrival({ 'x-forwarded-for': '192.0.2.7' })],
  ['a proxy that follows the standard', arrival({ forwarded: 'for=192.0.2.7' })],
])('%s is refused until an owner exists', (_, request) => {
  expect(refusal(request, false)).toContain('until an owner exists');
  expect(refusal(request, true)).toBeNull();
});

test.each(['https://other.example', 'http://localhost:3001', 'null'])(
  'a change asked for by %s is always refused',
  (origin) => {
    for (const hasAccounts of [false, true])
      expect(refusal(arrival({ origin }), hasAccounts)).toContain('another site');
  },
);

test('behind a proxy, the public address counts as our own', () => {
  expect(refusal(arrival({ origin: 'https://kin.example' }), true, 'https://kin.example/')).toBeNull();
});

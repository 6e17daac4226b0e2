import { expect, onTestFinished, test } from 'vitest';
import { fetchRobotsTxt, parseRobots } from '@/lib/egress';
import { answer, startFixtureServer } from '../support/fixture-server';

test.each([
  ['Disallow: /a?ids[]=', '/a?ids[]=1', true],
  ['Disallow: /a?ids%5B%5D=', '/a?ids[]=1', true],
  ['Disallow: /a?ids[]=', '/a?ids%5b%5d=1', true],
  ['Disallow: /%7Ejoe', '/~joe/', true],
  ['Disallow: /~joe', '/%7ejoe/', true],
  ['Disallow: /ツ', '/%E3%83%84', true],
  ['Disallow: /a%2Fb', '/a/b', false],
  ['Disallow: /a|b', '/a|b', true],
  ['Disallow: /file-%2A.html', '/file-*.html', true],
  ['Disallow: /file-%2A.html', '/file-a.html', false],
  ['Disallow: /*.pdf$', '/a.pdf?x', false],
  ['Disallow: /*?$filter=', '/x?$filter=1', true],
  ['Disallow: /*.pdf$ # files', '/a.pdf', true],
  ['Sitemap: https://a.test/s.xml\nUser-agent: other\nDisallow: /a', '/a', true],
  ['Disallow: /a\nAllow: /a', '/a', false],
  ['Allow: /a\nDisallow: /a/b', '/a/b', true],
  ['Disallow: /\nUser-agent: PAGEKIN\nDisallow:', '/a', false],
  ['Allow: /\nUser-agent: pagekin\nDisallow: /x\nUser-agent: pagekin\nDisallow: /a', '/a', true],
])('%j on %s', (rules, path, forbidden) =>
  expect(parseRobots('https://a.test', `User-agent: *\n${rules}`).forbids(`https://a.test${path}`)).toBe(forbidden),
);

async function fetched(route) {
  const server = await startFixtureServer({ '*': route });
  onTestFinished(server.close);
  return fetchRobotsTxt(server.origin, { allowHosts: [server.host], allowCommand: String });
}

test.each([
  ['is missing', answer(404)],
  ['is withheld', answer(403)],
  ['redirects for ever', answer(302, '', { location: '/again' })],
  ['is behind a bot check', answer(429, '', { 'x-vercel-mitigated': 'challenge' })],
])('a file that %s forbids nothing', async (_, route) => expect(await fetched(route)).toBe(''));

test.each([
  ['fails', answer(500)],
  ['does not unpack', answer(200, 'not gzip', { 'content-encoding': 'gzip' })],
  [
    'breaks off',
    (_, response) => response.writeHead(200, { 'content-length': 99 }).write('User', () => response.destroy()),
  ],
])('one that %s is not taken for missing', (_, route) =>
  expect(fetched(route)).rejects.toMatchObject({ name: 'UserError' }),
);

test('of a very long one, the start counts', async () => {
  const text = await fetched(
    answer(200, `\ufeffUser-agent: *\nDisallow: /private\n${'Disallow: /other\n'.repeat(400_000)}`),
  );
  expect(text).toMatch(/^User-agent: \*\nDisallow: \/private\n/);
  expect(text.endsWith('/other\n') && text.length <= 5 * 2 ** 20).toBe(true);
});

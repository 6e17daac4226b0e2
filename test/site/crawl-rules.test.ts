import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Access, readAccess } from '@/lib/access';
import { credentialsOf, headersFor, originsReached } from '@/lib/credentials';
import { range } from '@/lib/learn';
import { parse } from '@/lib/schemas/parse';
import { matchesAnyGlob } from '@/lib/site/crawl/globs';
import { linksOf } from '@/lib/site/crawl/links';
import { PatternTree } from '@/lib/site/crawl/patterns';
import { chooseSample } from '@/lib/site/crawl/sample';
import { onSite, whySkipped } from '@/lib/site/crawl/scope';
import { askedForSignIn } from '@/lib/site/crawl/sign-in';
import { el, snapshotOf } from '../support/snapshots';

const origin = 'https://site.test';
const scope = { origin, include: [], exclude: [], signedIn: false, robotsForbids: () => false };
const skipOf = (path, text = '', more = {}, source = 'link') =>
  whySkipped({ url: origin + path, text, source }, { ...scope, ...more });

test.each([
  ['/blog/*', '/blog /blog/ /blog/a /blog/a/b?c=1', '/blogs /a/blog/b'],
  ['/private', '/private /private/ /private/a /private?a=1', '/privateer /a/private'],
  ['*.html', '/a.html /a/b.html?c', '/a.htmlx /a'],
  ['*sort=*', '/shop?sort=up /shop?a=1&sort=', '/sort'],
  ['calendar/*', '/calendar/2024 /events/calendar/1', '/mycalendar/1'],
  ['**/tag/**', '/tag/a /blog/tag/a/b', '/tags'],
  ['https://site.test/café/*', '/caf%C3%A9/menu', '/cafe/menu'],
  ['/a.b(c)?d=*', '/a.b(c)?d=1', '/axb(c)?d=1 /a.bcd=1'],
])('the glob %s matches %s, and not %s', (glob, matched, unmatched) => {
  const matches = (paths) => paths.split(' ').filter((path) => matchesAnyGlob(origin + path, [glob]));
  expect([matches(matched), matches(unmatched)]).toEqual([matched.split(' '), []]);
});

describe('a crawl', () => {
  test.each([
    ['/logout'],
    ['/accounts/sign_out/'],
    ['/wp-login.php?action=logout&_wpnonce=1f'],
    ['/index.php?title=Special:UserLogout&returnto=A'],
    ['/index.php?option=com_users&task=user.logout'],
    ['/?logout=1'],
    ['/#/logout'],
    ['/leave', 'Log out'],
    ['/tschuess', 'Abmelden'],
    ['/bye', 'ログアウト'],
    ['/post.php?post=5&action=trash'],
    ['/items/5/delete'],
    ['/delete-item?id=5'],
    ['/deleteUser.aspx'],
    ['/admin?op=remove_row&id=1'],
    ['/shop/?add-to-cart=12'],
    ['/cart/add/12'],
    ['/go?id=1&csrf_token=ab'],
    ['/api.php?action=change&authtoken=ab'],
    ['/x/12', 'Delete'],
  ])('never follows %s %s', (path, text = '') => expect(skipOf(path, text)).toBe('unsafe'));

  test.each([
    ['/how-to-delete-your-account', 'How to delete your account'],
    ['/blog/why-you-should-log-out-more', 'Why you should log out more'],
    ['/library/os.remove.html'],
    ['/cancellation-policy'],
    ['/new'],
    ['/index.php?title=Lock&action=history'],
    ['/wiki/File:Lock.jpg'],
    ['/login'],
    ['/list?pageToken=ab'],
  ])('follows %s', (path, text = '') => expect(skipOf(path, text)).toBeNull());

  test('opens no editor while it is signed in', () => {
    const paths = ['/wp-admin/post-new.php', '/wp-admin/post.php?post=1&action=edit', '/issues/new'];
    expect(paths.map((path) => [skipOf(path), skipOf(path, '', { signedIn: true })])).toEqual(
      paths.map(() => [null, 'unsafe']),
    );
    for (const path of ['/wp-admin/edit.php?post_type=page', '/new-york', '/add-ons', '/watch-straps'])
      expect(skipOf(path, 'Pages', { signedIn: true })).toBeNull();
    expect(skipOf('/new-post', '', { signedIn: true })).toBe('unsafe');
  });

  test('believes a sitemap that a page is a page, unless it signs out', () => {
    expect(['/vote', '/logout'].map((path) => skipOf(path, '', {}, 'listed'))).toEqual([null, 'unsafe']);
  });

  test('says why it leaves other URLs out', () => {
    expect([
      skipOf('/a.pdf'),
      skipOf('/comments/feed/'),
      skipOf('/a', '', { include: ['/b'] }),
      skipOf('/b/c', '', { include: ['/b'], exclude: ['/b/c'] }),
      skipOf('/a', '', { robotsForbids: () => true }),
    ]).toEqual(['file', 'file', 'excluded', 'excluded', 'robots']);
  });

  test.each([
    ['http://www.site.test/a?utm_source=x&b=1#top', `${origin}/a?b=1`],
    ['https://site.test/a;jsessionid=12?PHPSESSID=34&replytocom=5', `${origin}/a`],
    ['https://site.test/a?share=twitter&nb=1', `${origin}/a`],
    ['https://site.test/?p=7&share=x#top', `${origin}/?p=7`],
    ['https://site.test/a?share=x7f3', `${origin}/a?share=x7f3`],
    ['https://site.test/#/inbox', `${origin}/#/inbox`],
    ['https://shop.site.test/', null],
    ['https://site.test:8443/', null],
    ['https://site.test.other.test/', null],
  ])('knows %s as %s', (url, known) => expect(onSite(url, origin)).toBe(known));

  test('reads links as the browser does, hidden ones too, and never a form', () => {
    const box = [0, 0, 100, 20];
    const snapshot = snapshotOf(
      [
        el('base', null, [], { href: '/docs/' }),
        el('nav', null, [el('a', null, [el('span', null, [' Log\n out '])], { href: 'out' })]),
        el('a', box, [], { href: '../up', 'aria-label': 'Up' }),
        el('a', box, ['Mail'], { href: 'mailto:a@site.test' }),
        el('a', box, ['Long'], { href: `/${'x'.repeat(400)}` }),
        el('a', box, ['Too long'], { href: `/${'x'.repeat(2100)}` }),
        el('form', box, [], { action: '/search' }),
        el('iframe', box, [el('html', box, [el('a', box, ['In'], { href: 'inner' })])], {
          src: 'https://other.test/frame/',
        }),
      ],
      { url: `${origin}/a/b` },
    );
    expect(linksOf(snapshot)).toMatchObject([
      { url: `${origin}/docs/out`, source: 'menu', text: 'Log out' },
      { url: `${origin}/up`, source: 'link', text: 'Up', cut: false },
      { url: `${origin}/${'x'.repeat(400)}`, cut: false },
      { cut: true },
      { url: 'https://other.test/frame/inner' },
    ]);
  });

  test.each([
    ['H2', ['/#/guide', '/#/faq']],
    ['DIV', ['/#/guide?id=caf%C3%A9', '/#/faq?id=7']],
  ])('an id in a route is an anchor only on a page where one names a heading: %s', (tag, paths) => {
    const box = [0, 0, 90, 20];
    const links = ['#/guide?id=caf%C3%A9', '#/faq?id=7'].map((href) => el('A', box, [], { href }));
    const snapshot = snapshotOf([el(tag, box, links, { id: 'café' })], { url: `${origin}/#/guide` });
    expect(linksOf(snapshot).map(({ url }) => url)).toEqual(paths.map((path) => origin + path));
  });

  test.each([
    ['/orders', '/login?next=/orders', 'other', 200, true],
    ['/orders', '/members', 'login', 200, true],
    ['/orders', '/orders', 'login', 200, true],
    ['/orders', '/orders', null, 401, true],
    ['/login', '/login', 'login', 200, false],
    ['/old', '/author/new', 'article', 200, false],
  ])('that asks for %s and gets %s (%s, %i) was sent to sign in: %s', (path, final, pageType, httpStatus, landed) => {
    expect(
      askedForSignIn({ url: origin + path, finalUrl: origin + final, pageType, httpStatus, pageTypeUnsure: false }),
    ).toBe(landed);
  });
});

describe('URL patterns', () => {
  test.each([
    ['/', '/'],
    ['/contact-us/', '/contact-us'],
    ['/a-story-with-a-long-name/', '/*'],
    ['/shop/tools/hoe', '/shop/tools/*'],
    ['/2024/05/story', '/*/*/*'],
    ['/de/kontakt', '/de/kontakt'],
    ['/wiki/Special:Log', '/wiki/Special:*'],
    ['/calendar?year=2024&month=5', '/calendar?month=*&year=*'],
  ])('put %s under %s', (path, pattern) => expect(new PatternTree(origin, []).place(origin + path)).toBe(pattern));

  test('stay few, however many users or facets there are', () => {
    const tree = new PatternTree(origin, []);
    const name = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
    const patternsOf = (pathOf) => new Set(range(3000).map((n) => tree.place(origin + pathOf(n)))).size;
    expect(patternsOf((n) => `/user${name(n)}/profile`)).toBe(41);
    expect(patternsOf((n) => `/shop?${name(n)}=1`)).toBe(5);
  });

  test('are kept once given, also by a tree that is read back', () => {
    const step = fc.constantFrom('shop', 'a-b', '12', 'de', 'x.php', 'Talk:A', '%E6%97%A5', '*');
    const url = fc
      .tuple(fc.array(step, { maxLength: 8 }), fc.constantFrom('', '?a=1', '?b&c', '#/r/1'))
      .map(([steps, end]) => `${origin}/${steps.join('/')}${end}`);
    const property = fc.property(fc.array(url, { maxLength: 200 }), (urls) => {
      const tree = new PatternTree(origin, []);
      const placed = urls.map((one) => tree.place(one));
      const again = new PatternTree(origin, tree.added);
      expect(urls.map((one) => again.place(one))).toEqual(placed);
      expect(tree.added.map(({ pattern }) => pattern)).toEqual(expect.arrayContaining(placed));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('access', () => {
  const cookie = (name, domain, more = {}) => ({ name, value: 'v', domain, path: '/', expires: -1, ...more });

  test('is read as people paste it', () => {
    const text = {
      headers: 'X-Key:  a:b \r\n\r\nCookie: c=3\r\n',
      cookies: 'Cookie: a=1; b=x=y\r\n',
      basicAuth: 'me:pä:ss\r\n',
    };
    expect(headersFor(credentialsOf(parse(Access, readAccess(text)), `${origin}/a`), new URL(origin))).toEqual({
      'x-key': 'a:b',
      cookie: 'c=3; a=1; b=x=y',
      authorization: `Basic ${Buffer.from('me:pä:ss').toString('base64')}`,
    });
    expect(readAccess({ headers: ' \n', cookies: '' })).toBeUndefined();
  });

  test('keeps only its origin’s part of a storage state', () => {
    const cookies = [
      cookie('own', 'app.site.test'),
      cookie('shared', '.site.test'),
      cookie('deep', 'app.site.test', { path: '/admin' }),
      cookie('old', 'app.site.test', { expires: 1 }),
      cookie('parent', 'site.test'),
      cookie('other', '.other.test'),
    ];
    const access = readAccess({ storageState: JSON.stringify({ cookies }) });
    const credentials = credentialsOf(access, 'https://app.site.test');
    const sent = (url) => headersFor(credentials, new URL(url)).cookie;
    expect(sent('https://app.site.test/admin/a')).toBe('own=v; shared=v; deep=v');
    expect(sent('https://app.site.test/')).toBe('own=v; shared=v');
    expect(['http://app.site.test/', 'https://app.site.test:444/', origin].map(sent)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(() => credentialsOf(access, 'https://third.test')).toThrow(
      'no cookie and no local storage for https://third.test',
    );
  });

  test.each([
    ['https://site.test', ['https://site.test', 'https://www.site.test']],
    ['https://www.site.test:444', ['https://www.site.test:444', 'https://site.test:444']],
    ['http://site.test', ['http://site.test', 'http://www.site.test', 'https://site.test', 'https://www.site.test']],
    ['https://www.github.io', ['https://www.github.io']],
    ['http://127.0.0.1:8080', ['http://127.0.0.1:8080']],
  ])('for %s goes to %j', (given, reached) => expect(originsReached(given)).toEqual(reached));

  test('keeps Secure cookies off http, and gives each host the cookie that was set for it', () => {
    const cookies = [
      cookie('id', 'www.site.test', { value: 'www' }),
      cookie('id', 'site.test', { value: 'bare' }),
      cookie('safe', 'site.test', { secure: true }),
    ];
    const credentials = credentialsOf(readAccess({ storageState: JSON.stringify({ cookies }) }), 'http://site.test');
    const urls = ['http://site.test', 'http://www.site.test', 'https://site.test', 'https://www.site.test'];
    expect(urls.map((url) => headersFor(credentials, new URL(url)).cookie.split('; ').sort())).toEqual([
      ['id=bare'],
      ['id=www'],
      ['id=bare', 'safe=v'],
      ['id=www', 'safe=v'],
    ]);
  });

  test.each([
    [{ expires: 1 }, 'have all expired'],
    [{ secure: true }, 'only over https'],
  ])('refuses a storage state whose only cookie has %j', (more, cause) => {
    const access = readAccess({ storageState: JSON.stringify({ cookies: [cookie('id', 'site.test', more)] }) });
    expect(() => credentialsOf(access, 'http://site.test:8080')).toThrow(cause);
  });

  test.each([
    [{ headers: 'Bearer s3cret' }, 'NAME: VALUE'],
    [{ headers: 'Host: s3cret' }, 'browser sets itself'],
    [{ headers: 'X-Key: s3crët' }, 'ASCII'],
    [{ cookies: 's3cret' }, 'NAME=VALUE'],
    [{ basicAuth: 's3cret' }, 'USER:PASSWORD'],
    [{ storageState: '{"cookies": s3cret' }, 'Playwright'],
    [{ storageState: '[{"name":"a","value":"s3cret"}]' }, 'Playwright'],
  ])('refuses %j without quoting it', (text, cause) => {
    const read = () => parse(Access, readAccess(text));
    expect(read).toThrow(cause);
    expect(read).not.toThrow(/s3cr/);
  });
});

test('a sample holds the emptiest page, and keeps to the pages that were rendered before', () => {
  const pages = [400, 400, 30, 400, 400, 400, 400].map((chars, id) => ({ id, chars, renderedBefore: false }));
  expect(chooseSample(pages).map(({ id }) => id)).toEqual([0, 2, 6]);
  pages[4].renderedBefore = true;
  expect(chooseSample(pages).map(({ id }) => id)).toEqual([4, 0, 2]);
});

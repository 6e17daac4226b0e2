// Crawls of sites that do what sites on the live web do, rendered and from markup.
import { describe, expect, onTestFinished, test } from 'vitest';
import { migratedDatabase } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { pagekin } from '../support/pagekin';

const page = (name, body = '', head = '') =>
  `<!doctype html><title>${name}</title>${head}<main><h1>${name}</h1>${`<p>The keeper of ${name} oiled the wheel and read the tide gauge twice.</p>`.repeat(5)}${body}</main>`;
const links = (...paths) => paths.map((path) => `<a href="${path}">See ${path}</a>`).join(' ');
const redirect = (location, headers) => answer(302, '', { location, ...headers });

async function serve(routes) {
  const server = await startFixtureServer(routes);
  onTestFinished(server.close);
  return server;
}

describe.each(['always', 'never'])('with --render %s', (render) => {
  async function crawl(site, others = [], ...flags) {
    const env = {
      ...(await migratedDatabase()),
      PAGEKIN_ALLOW_HOSTS: [site, ...others].map(({ host }) => host).join(),
    };
    const { lines, stderr } = await pagekin(['site', site.origin, '--render', render, '--json', ...flags], env);
    expect(lines, stderr).toHaveLength(1);
    const outcomes = Object.fromEntries(
      lines[0].pages.map(({ url, outcome }) => [url.slice(site.origin.length), outcome]),
    );
    return { ...lines[0], outcomes, env };
  }

  test('each page is asked for once, at the address that a browser would ask, and no trap is', async () => {
    const canonical = (path) => page(path, '', `<link rel=canonical href="${path}">`);
    let sitemaps = 0;
    const site = await serve({
      '/': page(
        'Home',
        `${links('/legacy', '/visit/', '/visit', '/plain', '/plain/', '/atlas#map/2', '/atlas#map=12/51.5/-0.1', '#figure/2')}
         ${links(`/shop?xid_4f=${'a'.repeat(32)}`, `/shop?xid_4f=${'b'.repeat(32)}`, '/story?sid=41', '/cdn-cgi/content')}
         <a href="/trap" rel="nofollow" style="display:none">More</a>
         <nav><ul hidden><li><a href="/folded" rel="nofollow">Folded</a></ul></nav>
         <script>history.replaceState(null, '', '/?tab=first')</script>`,
        '<link rel=alternate hreflang=de href="/de/">',
      ),
      '/legacy': answer(200, Buffer.from(page('Legacy', links('/thema?name=Mühle')), 'latin1'), {
        'content-type': 'text/html; charset=windows-1252',
      }),
      '/visit/': canonical('/visit/'),
      '/visit': canonical('/visit/'),
      '/robots.txt': answer(404),
      '/sitemap.xml': (request, response) =>
        (sitemaps++ ? answer(200, `<urlset><url><loc>${site.origin}/listed</loc></url></urlset>`) : answer(503))(
          request,
          response,
        ),
      '*': ({ url }, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page(url)),
    });
    const { outcomes, skipped, redirects, complete } = await crawl(site);
    expect(Object.keys(outcomes).sort()).toEqual(
      '/ /atlas /de/ /folded /legacy /listed /plain /plain/ /shop /story?sid=41 /thema?name=M%FChle /visit'.split(' '),
    );
    expect(skipped.map(({ reason, urls }) => `${urls} ${reason}`)).toEqual(['2 trap', '1 twin']);
    expect([redirects, complete]).toEqual([[], true]);
    expect(
      site.requests.filter(
        ({ url, headers }) => /trap|cdn-cgi/.test(url) || !headers['accept-language'].startsWith('en'),
      ),
    ).toEqual([]);
  });

  test('a page may pass through single sign-on, but not end on another site', async () => {
    const other = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /authorize',
      '/authorize': (request, response) => redirect(`${site.origin}/callback?token=1`)(request, response),
      '/away': page('Away'),
    });
    const site = await serve({
      '/': (request, response) =>
        (request.headers.cookie
          ? answer(200, page('Home', links('/out')))
          : redirect(`${other.origin}/authorize?nonce=1`))(request, response),
      '/callback': redirect('/', { 'set-cookie': 'seen=1; Path=/' }),
      '/out': redirect(`${other.origin}/away`),
    });
    expect((await crawl(site, [other])).outcomes).toEqual({ '/': 'ok', '/out': 'not-followed' });
  });

  test('a session whose every token serves once lasts a crawl and a second capture', async () => {
    const paths = ['/a', '/b', '/c', '/d'];
    let token = 0;
    const site = await serve({
      '/login': page('Sign in', '<form><input name=user><input type=password><button>Sign in</button></form>'),
      '*': (request, response) => {
        if (request.url.includes('.')) return answer(404)(request, response);
        if (!request.headers.cookie.includes(`ai:session=t${token};`.slice(0, -1)))
          return redirect('/login', { 'set-cookie': 'ai:session=guest' })(request, response);
        const cookies = [`ai:session=t${++token}; Path=/; HttpOnly`, 'lang=de; Path=/'];
        return answer(200, page(request.url, links(...paths)), { 'set-cookie': cookies })(request, response);
      },
    });
    const { outcomes, env } = await crawl(site, [], '--corpus', 'own', '--cookie', 'ai:session=t0; lang=en');
    expect(Object.values(outcomes)).toEqual(Array(5).fill('ok'));
    await pagekin(['capture', '--corpus', 'own'], env);
    expect(token).toBe(10);
    expect(site.requests.filter(({ url, headers }) => url === '/d' && !headers.cookie.includes('lang=en'))).toEqual([]);
  });
});

// A small blog with the habits of a real one: two themes, a sitemap, traps for a crawler, and an admin area.
import { range, seededRandom } from '@/lib/learn';
import { answer, startFixtureServer } from './fixture-server';

export const COOKIE = 'session=open-sesame';
export const HOSTILE_TITLE = '=1+1 <script>alert(1)</script> & "co"';
const WORDS =
  'river stone market winter bread garden harbour lantern copper meadow quiet bridge orchard barge willow mill ferry frost'.split(
    ' ',
  );
const NAMES = ['weir', 'lock', 'barge', 'ferry'];

function paragraphs(seed, count) {
  const random = seededRandom(seed);
  return range(count).map(
    () =>
      `${range(30)
        .map(() => WORDS[Math.floor(random() * WORDS.length)])
        .join(' ')}.`,
  );
}

const THEMES = {
  plain: {
    style:
      'body{font:16px/1.5 sans-serif;margin:0}header,footer{background:#234;padding:16px}header a,footer a{color:#fff;margin-right:16px}main{width:720px;margin:auto}',
    meta: (date) =>
      `<footer class="entry-meta" style="background:none"><span>Published on ${date}</span></footer><nav class="more"><a href="/">More stories</a></nav>`,
  },
  bold: {
    style:
      'body{font:20px/1.7 serif;margin:0;background:#fed}header,footer{padding:30px}a{color:#a20;margin-right:24px}main{width:900px;margin-left:80px}',
    meta: (date) => `<div class="byline"><span>Written</span> <span>${date}</span> <span>by the editors</span></div>`,
  },
};

export async function startBlog() {
  const blog = {
    theme: 'plain',
    posts: Object.fromEntries(
      NAMES.map((name, at) => [name, { title: `The ${name}`, text: paragraphs(at, 2 + 4 * at) }]),
    ),
    pages: { about: paragraphs(20, 5), contact: ['Write to us, or telephone 01632 960 001 on a weekday.'] },
    moved: { '/old-contact': '/contact' },
    /** Requests that signed out or changed something. */
    harm: [],
    signedIn: true,
  };
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const links = (paths) => paths.map((path) => `<a href="${path}">${path.split('/').at(-1) || 'Home'}</a>`).join(' ');
  const shell = (title, main, { menu = links(['/', '/about', '/contact']), kind = '' } = {}) =>
    `<!doctype html><html lang="en"><title>${escaped(title)}</title><style>${THEMES[blog.theme].style}</style><body class="${kind}"><header><nav>${menu}</nav></header><main>${main}</main><footer>${menu}</footer>`;
  const entry = (title, text, meta = '') =>
    shell(
      title,
      `<article><header class="entry-header" style="background:none"><h1>${escaped(title)}</h1></header><div class="entry-content">${text.map((one) => `<p>${one}</p>`).join('')}</div>${meta}</article>`,
      { kind: meta ? 'single single-post single-format-standard' : 'page page-template-default' },
    );
  const notFound = () =>
    shell(
      'Page not found',
      '<h1>404: page not found</h1><p>Sorry, the page that you were looking for does not exist.</p><a href="/">Go to the home page</a>',
    );

  function publicPage(path) {
    const post = blog.posts[/^\/posts\/(.*)/.exec(path)?.[1]];
    if (post) return entry(post.title, post.text, THEMES[blog.theme].meta('5 May 2024'));
    if (blog.pages[path.slice(1)])
      return entry(path === '/about' ? 'About us' : 'Contact us', blog.pages[path.slice(1)]);
    if (path === '/print/weir') return publicPage('/posts/weir');
    if (path === '/vanished') return notFound();
    if (path === '/login')
      return shell(
        'Sign in',
        '<h1>Sign in</h1><form method="post"><label>Email <input type="email"></label><label>Password <input type="password"></label><button>Sign in</button></form>',
      );
    if (path !== '/') return null;
    // Only the sitemap names the last post.
    const teasers = Object.entries(blog.posts)
      .filter(([name]) => name !== 'ferry')
      .map(([name, { title }]) => `<li class="teaser"><h2><a href="/posts/${name}">${title}</a></h2></li>`);
    const others = links([
      '/old-contact',
      '/missing',
      '/vanished',
      '/print/weir',
      '/drafts/next',
      '/map.pdf',
      'http://elsewhere.invalid/',
    ]);
    return shell(
      HOSTILE_TITLE,
      `<h1 class="site-title">Waterways</h1><ul class="teasers">${teasers.join('')}</ul><nav>${others}</nav>`,
    );
  }

  function adminPage({ url, method, headers }, response) {
    if (!blog.signedIn || !headers.cookie?.includes(COOKIE))
      return answer(302, '', { location: `/login?next=${url}` })(null, response);
    if (method !== 'GET' || /bye|delete|nonce/.test(url)) blog.harm.push(`${method} ${url}`);
    const menu = `${links(['/admin/', '/admin/users'])} <a href="/admin/bye">Log out</a>`;
    const rows = NAMES.map(
      (name, id) =>
        `<tr><td>${name}<td><a href="/admin/posts/${id}/delete">×</a><td><a href="/admin/users?ban=${id}&nonce=1">Mute</a>`,
    );
    answer(
      200,
      shell(
        'Dashboard',
        `<h1>Dashboard</h1><table>${rows.join('')}</table><form method="post"><button>Save</button></form>`,
        { menu },
      ),
    )(null, response);
  }

  const server = await startFixtureServer({
    '/robots.txt': (request, response) =>
      answer(200, `User-agent: *\nDisallow: /drafts/\nSitemap: ${server.origin}/map.xml\n`, {
        'content-type': 'text/plain',
      })(request, response),
    '/map.xml': (request, response) => {
      const entries = Object.keys(blog.posts).map((name) => `<url><loc>${server.origin}/posts/${name}</loc></url>`);
      answer(200, `<urlset>${entries.join('')}</urlset>`, { 'content-type': 'application/xml' })(request, response);
    },
    '*': (request, response) => {
      const path = request.url.split('?')[0];
      if (path.startsWith('/admin')) return adminPage(request, response);
      if (blog.moved[path]) return answer(301, '', { location: blog.moved[path] })(request, response);
      const html = publicPage(path);
      answer(html ? 200 : 404, html ?? notFound())(request, response);
    },
  });

  /** A redesign that deletes one post, renames another and empties a page. */
  function migrate() {
    blog.theme = 'bold';
    delete blog.posts.lock;
    blog.posts.narrowboat = blog.posts.barge;
    delete blog.posts.barge;
    blog.moved['/posts/barge'] = '/posts/narrowboat';
    blog.pages.about = [];
  }
  return Object.assign(blog, server, { migrate });
}

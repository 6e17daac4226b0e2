import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { groupBy } from '@/lib/learn';
import type { ComparedPage } from '@/lib/schemas';
import { startWordPress, type WordPress } from '../testbed/software/wordpress';
import type { Run } from '../testbed/types';
import { blog } from './content';
import { check, Session } from './session';

const [DELETED, RENAMED, EMPTIED] = ['/2023/08/note-102/', '/2023/09/note-103/', '/about/'];
const POST = /^\/\d{4}\/\d\d\/[^/]+\/$/;

/** Crawls a blog from its home page, redesigns and damages it, and compares the two states in both ways. */
export async function migration(run: Run, output: string): Promise<void> {
  const wordpress = await startWordPress(run, 'twentytwentyone', blog());
  const session = new Session(run, wordpress.port, output);
  const before = await session.crawl('twentytwentyone', '/');
  const paths = before.pages.map(({ url }) => url.slice(session.origin.length));
  const published = await wordpress.evaluate(
    `foreach (get_posts(['post_type' => ['post', 'page'], 'numberposts' => -1]) as $post) echo wp_make_link_relative(get_permalink($post)), "\\n";`,
  );
  check(
    'every post and page is found',
    published.split('\n').filter((one) => one && !paths.includes(one)),
    [],
  );
  check(
    'the one broken link is reported, with its source',
    before.broken.map(({ linkedFrom }) => linkedFrom),
    [[`${session.origin}/2023/07/note-101/`]],
  );

  await wordpress.evaluate(`
    switch_theme('twentytwentythree');
    $id = fn($path) => url_to_postid(home_url($path));
    [$deleted, $renamed, $emptied] = [$id('${DELETED}'), $id('${RENAMED}'), $id('${EMPTIED}')];
    kses_remove_filters();
    wp_delete_post($deleted, true);
    wp_update_post(['ID' => $renamed, 'post_name' => 'a-better-name']);
    wp_update_post(['ID' => $emptied, 'post_content' => '']);`);
  await session.crawl('twentytwentythree', '/');
  await compare(session, 'two-crawls', '--with', 'twentytwentythree');
  await session.run('capture', '--corpus', 'twentytwentyone');
  await compare(session, 'captured-again');
}

/** A third theme, on which nothing was tuned. */
export async function thirdTheme(run: Run, output: string): Promise<void> {
  const { port } = await startWordPress(run, 'twentytwentytwo', blog());
  await new Session(run, port, output).crawl('twentytwentytwo', '/');
}

async function compare(session: Session, name: string, ...flags: string[]): Promise<void> {
  const report = path.join(session.output, `${name}.html`);
  const { code, lines } = await session.run(
    'compare',
    '--corpus',
    'twentytwentyone',
    '--fail-on',
    'gone,content-lost',
    '--report',
    report,
    ...flags,
  );
  const pages = lines as ComparedPage[];
  console.log(
    `${name}: ${[...groupBy(pages, ({ change }) => change)].map(([change, own]) => `${own.length} ${change}`).join(', ')}`,
  );
  const pathsOf = (change: string): string[] => pages.filter((page) => page.change === change).map((page) => page.path);
  check(
    'gone, redirected and content-lost are the three that were damaged',
    ['gone', 'redirected', 'content-lost'].map(pathsOf),
    [[DELETED], [RENAMED], [EMPTIED]],
  );
  const untouched = pages.filter((page) => POST.test(page.path) && ![DELETED, RENAMED].includes(page.path));
  check(
    `the ${untouched.length} untouched posts are restyled`,
    untouched.filter(({ change }) => change !== 'restyled').map(({ path, lost, added }) => ({ path, lost, added })),
    [],
  );
  check('--fail-on sets the exit code', code, 1);
}

export async function adminArea(run: Run, output: string): Promise<void> {
  const password = randomUUID();
  const wordpress = await startWordPress(run, 'twentytwentyone', blog(), password);
  const session = new Session(run, wordpress.port, output);
  const flags = ['--ignore-robots', '--include', '/wp-admin/*', '--max-pages', '60'];
  const refused = await session.run('site', `${session.origin}/wp-admin/`, '--corpus', 'anonymous', ...flags);
  check(
    'without a cookie, it stops at the sign-in page',
    [refused.code, /asked for a sign-in/.test(refused.stderr)],
    [1, true],
  );

  const cookie = await signIn(session.origin, password);
  const isSignedIn = async (): Promise<boolean> =>
    (await fetch(`${session.origin}/wp-admin/`, { headers: { cookie }, redirect: 'manual' })).ok;
  // WordPress makes a draft the first time that anyone sees its dashboard.
  check('the cookie opens the dashboard', await isSignedIn(), true);
  const before = await contentsOf(wordpress);
  const site = await session.crawl('admin', '/wp-admin/', '--cookie', cookie, ...flags);
  const rendered = site.pages.filter(({ outcome, finalUrl }) => outcome === 'ok' && finalUrl!.includes('/wp-admin/'));
  console.log(
    `  ${rendered.length} admin screens. Not followed: ${site.skipped.map(({ reason, urls }) => `${urls} ${reason}`).join(', ')}`,
  );
  check(
    'it sees the lists of posts and users',
    ['edit.php', 'users.php'].filter((name) => !rendered.some(({ url }) => url.endsWith(name))),
    [],
  );
  check('the session is still open', await isSignedIn(), true);
  const after = await contentsOf(wordpress);
  check(
    'no post, comment, term, user, link or setting has changed',
    [...after.filter((row) => !before.includes(row)), ...before.filter((row) => !after.includes(row))].map((row) =>
      row.slice(0, 160),
    ),
    [],
  );
}

async function signIn(origin: string, password: string): Promise<string> {
  const body = new URLSearchParams({ log: 'editor', pwd: password });
  const { headers } = await fetch(`${origin}/wp-login.php`, { method: 'POST', body, redirect: 'manual' });
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');
}

/** Every row of the content's tables, and the options that the Settings screens edit. Other options are caches. */
async function contentsOf(wordpress: WordPress): Promise<string[]> {
  const rows = await wordpress.evaluate(`
    foreach (['posts', 'postmeta', 'comments', 'terms', 'term_taxonomy', 'term_relationships', 'users', 'links'] as $table)
      foreach ($wpdb->get_results("SELECT * FROM wp_$table", ARRAY_N) as $row) echo json_encode([$table, ...$row]), "\\n";
    foreach (['blogname', 'blogdescription', 'template', 'stylesheet', 'active_plugins', 'permalink_structure', 'users_can_register', 'default_role', 'show_on_front', 'blog_public'] as $name)
      echo json_encode([$name, get_option($name)]), "\\n";`);
  // Showing the privacy guide makes WordPress keep a copy of that guide's text.
  return rows.split('\n').filter((row) => !row.includes('_wp_suggested_privacy_policy_content'));
}

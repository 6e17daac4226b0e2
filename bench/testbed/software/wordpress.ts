import { copyFileSync, mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { asHtml, contactForm, dateOfPost } from '../content/site';
import type { Site, Text } from '../content/site';
import { BAKERY, BICYCLES, GARDEN, LIBRARY, POTTERY, STARGAZERS } from '../content/sites';
import { asset } from '../files';
import { debianRoot } from '../packages';
import { pagesIn, translations } from '../pages';
import { phpArguments, servePhp } from '../php';
import { command, daemon, freePort, HOST } from '../processes';
import type { ListedPage, Run, Software } from '../types';

const THEMES = ['twentytwentyone', 'twentytwentytwo', 'twentytwentythree'] as const;
export type Theme = (typeof THEMES)[number];

async function startDatabase(run: Run): Promise<string> {
  const [data, socket] = [join(run.scratch, 'database'), join(run.scratch, 'socket')];
  mkdirSync(data);
  const options = ['--no-defaults', '--skip-networking', '--skip-grant-tables', `--user=${userInfo().username}`];
  await daemon(run, socket, ['/usr/sbin/mariadbd', ...options, `--datadir=${data}`, `--socket=${socket}`]);
  return socket;
}

export function entriesOf(site: Site, hasForm: boolean): object[] {
  const entry = (type: string, slug: string, text: Text, index: number, extra = ''): object => ({
    post_type: type,
    post_name: slug,
    post_title: text.title,
    post_content: asHtml(text) + extra,
    post_date: `${dateOfPost(index)} 09:30:00`,
  });
  return [
    ...site.posts.map((post, index) => entry('post', `post-${index + 1}`, post, index)),
    entry('page', 'about', site.about, 0),
    entry('page', 'contact', site.contact, 0, hasForm ? contactForm(site) : ''),
    entry('page', 'privacy-policy', site.privacy, 0),
  ];
}

export interface WordPress {
  port: number;
  /** Runs PHP with WordPress loaded, and gives what it printed. */
  evaluate(code: string): Promise<string>;
}

export function downloadWordPress(run: Run): Promise<string> {
  return debianRoot(run, ['wordpress', 'wordpress-l10n', ...THEMES.map((name) => `wordpress-theme-${name}`)]);
}

/** `content` is for `wordpress-install.php`. Without a `password`, the admin area takes every visitor for the editor. */
export async function startWordPress(run: Run, theme: Theme, content: object, password?: string): Promise<WordPress> {
  const root = await downloadWordPress(run);
  const folder = join(root, 'usr/share/wordpress');
  copyFileSync(asset('wordpress-config.php'), join(folder, 'wp-config.php'));
  const port = await freePort();
  const env = {
    SITE_SOCKET: await startDatabase(run),
    SITE_ORIGIN: `http://${HOST}:${port}`,
    SITE_THEME: theme,
    SITE_PASSWORD: password ?? '',
  };
  const php = (args: string[], input?: string): Promise<string> =>
    command('php', [...phpArguments(root), ...args], { cwd: folder, env, input });
  await php(
    [asset('wordpress-install.php')],
    JSON.stringify({ ...content, permalinks: '/%year%/%monthnum%/%postname%/' }),
  );
  await servePhp(run, port, root, folder, env);
  return { port, evaluate: (code) => php([], `<?php require 'wp-load.php'; ${code}`) };
}

function wordpress(theme: Theme, site: Site, hasForm: boolean, more: ListedPage[]): Software {
  const pages = pagesIn(site.language, {
    home: '/',
    article: '/2024/05/post-1/',
    listing: '/category/news/',
    about: '/about/',
    contact: '/contact/',
    legal: '/privacy-policy/',
    search_results: `/?s=${encodeURIComponent(site.query)}`,
  });
  return {
    name: `wordpress-${theme}-${site.language}`,
    family: 'wordpress',
    pages: [...pages, ...more],
    start: async (run) => (await startWordPress(run, theme, { ...site, entries: entriesOf(site, hasForm) })).port,
  };
}

export const WORDPRESS: Software[] = [
  wordpress('twentytwentyone', GARDEN, true, [
    ...pagesIn('en', {
      listing: '/author/editor/',
      search_results: '/?s=pineapple',
      error: '/plots/waiting-list/',
      other: ['/wp-admin/', '/wp-admin/edit.php', '/wp-admin/options-general.php'],
    }),
    ...translations('login', '/wp-login.php', 'en de ja ru ar pt-BR vi'),
    ...translations('signup', '/wp-login.php?action=register', 'en fr zh-CN it tr nl'),
    ...translations('password_reset', '/wp-login.php?action=lostpassword', 'en es ko pl he sv'),
  ]),
  wordpress('twentytwentytwo', GARDEN, false, pagesIn('en', { listing: '/2024/05/', error: '/2019/03/open-day/' })),
  wordpress(
    'twentytwentythree',
    GARDEN,
    true,
    pagesIn('en', { search_results: '/?s=parking+permit', error: '/shop/' }),
  ),
  wordpress('twentytwentyone', POTTERY, true, []),
  wordpress('twentytwentyone', STARGAZERS, false, []),
  wordpress('twentytwentytwo', BICYCLES, true, pagesIn('de', { other: '/wp-admin/upload.php' })),
  wordpress('twentytwentythree', BAKERY, true, []),
  wordpress('twentytwentythree', LIBRARY, false, []),
];

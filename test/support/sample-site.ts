import fs from 'node:fs';
import path from 'node:path';
import { startFixtureServer, type FixtureServer, type Route } from './fixture-server';
import { ROOT } from './pagekin';

export const SAMPLES = path.join(ROOT, 'samples');

/** The sample files of one genre, as paths on the site. */
export function samplePaths(genre: string): string[] {
  return fs
    .readdirSync(path.join(SAMPLES, 'pages'))
    .flatMap((name) => (name.endsWith(`-${genre}.html`) ? `/pages/${name}` : []));
}

export function sampleHtml(genre: string): string {
  return fs.readFileSync(path.join(SAMPLES, 'try', `${genre}.html`), 'utf8');
}

/** The same page as an app would send it: an empty shell that a script fills. */
export function builtByScript(html: string): string {
  return `<div id="root"></div><script>root.innerHTML = ${JSON.stringify(html).replaceAll('</', '<\\/')}</script>`;
}

/** Serves the sample folder on loopback, beside any other routes. */
export function startSampleSite(routes: Record<string, Route> = {}): Promise<FixtureServer> {
  const files = ['pages', 'try'].flatMap((folder) =>
    fs.readdirSync(path.join(SAMPLES, folder)).map((name) => `/${folder}/${name}`),
  );
  return startFixtureServer({
    ...Object.fromEntries(files.map((file) => [file, fs.readFileSync(SAMPLES + file, 'utf8')])),
    ...routes,
  });
}

// Renders a few pages in two states, and compares them as the analysis does, with no database.
import { answerPage } from '@/lib/answer/page';
import { parseRobots } from '@/lib/egress';
import { located } from '@/lib/site/captures';
import { Site } from '@/lib/site/check/site';
import { compareStates } from '@/lib/site/compare';
import { pairsOf } from '@/lib/site/compare/pairs';
import { factsOf } from '@/lib/site/facts';
import { decodeGreys } from '@/lib/store/pixels';
import { useSite } from '../render/support';

export function useComparing() {
  const site = useSite();
  let made = 0;

  async function capture(path, { device, ignore, older }) {
    const url = site.server.origin + path;
    const result = await site.visit(url, { device });
    const id = String(++made);
    const known = {
      id,
      pageId: id,
      url,
      rendered: true,
      httpStatus: result.httpStatus,
      exchange: older ? null : result.exchange,
    };
    if (result.outcome !== 'ok') return { ...result, title: '', ...known };
    const { snapshot, pictures } = result;
    if (older) snapshot.version = 3;
    const { pageType } = answerPage({ ...result, rendered: true, url, finalUrl: snapshot.url }, {}).answer;
    const picture = { captureId: id, width: pictures.shownWidth, height: pictures.shownHeight };
    const facts = await factsOf(snapshot, pageType, ignore, () =>
      decodeGreys({ ...picture, image: pictures.screenshot }),
    );
    const types = { pageType: pageType.name, pageTypeUnsure: pageType.unsure };
    return { ...known, ...types, outcome: 'ok', finalUrl: snapshot.url, title: snapshot.title, picture, facts };
  }

  async function state(routes, paths, { links = {}, robots = '', ...options }) {
    for (const path of Object.keys(site.routes)) delete site.routes[path];
    Object.assign(site.routes, routes);
    const captures = await Promise.all(paths.map((path) => capture(path, options)));
    const { origin } = site.server;
    const good = captures.filter(({ facts }) => facts);
    const placed = located(captures, origin);
    const answers = Object.entries(links).map(([path, status]) => [
      path,
      { status, finalAddress: path, isHtml: false },
    ]);
    return {
      captures,
      site: new Site({
        origin,
        device: options.device,
        captures: placed,
        linked: placed,
        templates: [{ id: 1, name: 'Page', size: good.length, urlPatterns: ['/*'], pages: good.map(({ id }) => id) }],
        links: new Map(answers),
        forbids: (path) => parseRobots(origin, robots).forbids(origin + path),
        read: async (ids) => new Map(good.filter(({ id }) => ids.includes(id)).map(({ id, facts }) => [id, facts])),
      }),
    };
  }

  /** Each state is a page at `/page`, or routes. Those of the routes that are strings are captured. */
  return async (before, after, { device = 'desktop', ignore = [], old = {}, now = {} } = {}) => {
    const [oldRoutes, newRoutes] = [before, after].map((given) =>
      typeof given === 'string' ? { '/page': given } : given,
    );
    const pathsOf = (routes) => Object.keys(routes).filter((path) => typeof routes[path] === 'string');
    const first = await state(oldRoutes, pathsOf(oldRoutes), { device, ignore, ...old });
    const second = await state(newRoutes, [...new Set([oldRoutes, newRoutes].flatMap(pathsOf))], {
      device,
      ignore,
      ...now,
    });
    const pairs = pairsOf({ before: first.captures, after: second.captures, checks: [] });
    const compared = await compareStates({ oldSite: first.site, site: second.site, pairs, ignore, waived: new Set() });
    const page = compared.pages.find(({ path }) => path === '/page');
    return { ...compared, page, rules: page?.findings.map(({ rule }) => rule) };
  };
}

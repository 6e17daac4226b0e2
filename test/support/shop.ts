// A small shop whose pages are made from its `state`, which a test may break.
import { answer, startFixtureServer } from './fixture-server';

const WOODS = {
  oak: 'It is made of oak from the hills above the town, which dries for three years before anyone cuts it to length.',
  ash: 'Ash bends without breaking, so our apprentices steam its rails in a long box behind the workshop each spring.',
  elm: 'Few elms are left standing, and these boards came out of a barn where a farmer had kept them for forty years.',
};

export async function startShop() {
  const state = { prices: true, noindex: false, manual: true, story: '/story', robots: '', visitors: 1 };
  const shell = (title, main, head = '') =>
    `<!doctype html><html lang="en"><head><title>${title} | Joinery</title>${head}</head><body style="font:16px sans-serif"><nav><a href="/">Home</a></nav><main>${main}</main></body></html>`;
  const pages = () => ({
    '/': shell(
      'Welcome',
      `<h1>Furniture that lasts</h1><ul>${[...Object.keys(WOODS).map((wood) => `/tables/${wood}`), '/visit'].map((path) => `<li><a href="${path}">${path.split('/').at(-1)}</a>`).join('')}<li><a href="${state.story}">Our story</a></ul><p class="visitors">Visitor number ${state.visitors}</p>`,
    ),
    ...Object.fromEntries(
      Object.entries(WOODS).map(([wood, text], at) => [
        `/tables/${wood}`,
        shell(
          `The ${wood} table`,
          `<div class="product"><h1>The ${wood} table</h1><div class="offer">${state.prices ? `<span class="price">£${4 + at}20.00</span>` : ''}<form method="post" action="/basket"><button>Add to basket</button></form></div><div class="details"><p>${text}</p><a href="/care.pdf">How to care for it</a></div></div>`,
        ),
      ]),
    ),
    '/visit': shell(
      'Visit us',
      '<h1>Visit us</h1><p>The workshop is open on weekdays from nine until five, and there is room to park in the yard.</p>',
      state.noindex ? '<meta name="robots" content="noindex">' : '',
    ),
    [state.story]: shell(
      'Our story',
      '<h1>Our story</h1><p>We have made tables and chairs in this valley since the railway came, and four generations have worked at the same bench.</p>',
    ),
  });
  const page = (request, response) =>
    answer(pages()[request.url] ? 200 : 404, pages()[request.url] ?? '<h1>Not found</h1>')(request, response);
  const server = await startFixtureServer({
    '/robots.txt': (...exchange) => answer(200, state.robots, { 'content-type': 'text/plain' })(...exchange),
    '/care.pdf': (...exchange) =>
      answer(state.manual ? 200 : 404, '%PDF', { 'content-type': 'application/pdf' })(...exchange),
    '/story': (...exchange) => (state.redirects ? answer(301, '', { location: state.story }) : page)(...exchange),
    '*': page,
  });
  return { ...server, state };
}

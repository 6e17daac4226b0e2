import { expect, test } from 'vitest';
import { markTemplate, segment } from '@/lib/segment';
import { article, extractAs, grid, sitePage, STORY } from './pages';

const page = sitePage(article());
const blocks = segment(page).filter(({ parent }) => parent === null);
const shared = (others) => markTemplate(page, blocks, others).flatMap((marked, at) => (marked ? blocks[at].role : []));
const other = (name, options?) => sitePage(grid([name]), options);

test('what the site’s other pages share is template', () => {
  expect(shared([other('Summit')])).toEqual(['header', 'sidebar', 'footer']);
});

test('half of the other pages must share it', () => {
  const changed = other('Haul', { footer: 'A quite different notice stands at the foot of this page.' });
  expect(shared([other('Summit'), changed])).toContain('footer');
  expect(shared([other('Summit'), changed, changed])).toEqual(['header', 'sidebar']);
});

test('no other page, or only a copy of this one, proves nothing', () => {
  expect(shared([])).toEqual([]);
  expect(shared([sitePage(article())])).toEqual([]);
});

test('a paragraph that every article ends with is left out of the content', () => {
  const plea =
    'Our reporting on the city is paid for by the people who live in it, and it has been for more than sixty years.';
  const [first, second] = [STORY, ['Something else happened today.']].map((story) =>
    sitePage(article([...story, plea])),
  );
  expect(extractAs('article', first).text).toContain(plea);
  const { text } = extractAs('article', first, { others: [second] });
  expect(text).toContain(STORY[2]);
  expect(text).not.toContain(plea);
});

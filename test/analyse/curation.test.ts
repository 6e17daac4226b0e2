import { describe, expect, test } from 'vitest';
import { auditCorpus, groupByTemplate, mapPages, METHODS } from '@/lib/analyse';
import { tellingPatterns, urlPatternOf } from '@/lib/analyse/url-pattern';
import { range } from '@/lib/learn';
import { corpusOf, exampleOf, GENRES, recipeOf } from './pages';

describe('groups', () => {
  test('are the templates of each site, largest first', () => {
    const groups = groupByTemplate([...corpusOf([1], 4), ...corpusOf([2], 7, ['shop']), exampleOf('forum', 3, 0)]);
    expect(groups.map(({ ids, urlPattern }) => `${ids.length} ${urlPattern}`)).toEqual([
      '7 site2.test/shop/*',
      ...GENRES.map((genre) => `4 site1.test/${genre}/*`),
      '1 site3.test/forum/0',
    ]);
  });

  test('follow people’s pins, and a page without one goes with its like', () => {
    const pages = corpusOf([1], 3);
    const sizesWith = (pins) =>
      groupByTemplate(pages.map((page) => ({ ...page, pin: pins[page.id] }))).map(({ ids, pinned }) => [
        ids.length,
        pinned,
      ]);
    expect(sizesWith({ 'article-1-0': 'both', 'forum-1-0': 'both' })).toEqual([
      [6, true],
      [3, false],
    ]);
    expect(sizesWith({ 'shop-1-0': 'one', 'shop-1-1': 'other', 'shop-1-2': 'other' })).toEqual([
      [3, false],
      [3, false],
      [2, true],
      [1, true],
    ]);
  });

  test.each([
    ['/category/a/ /category/b/ /tag/x/ /tag/y/ /tag/z/ /author/me/', ['/tag/*', '/category/*', '/author/me']],
    ['/about/ /contact/', ['/about', '/contact']],
    ['/2024/05/a/ /2024/06/b/ /2023/01/c/ /2023/02/d/', ['/2024/*/*', '/2023/*/*']],
    ['/wiki/Special:Log /wiki/Special:Search', ['/wiki/Special:*']],
    ['/a /b /c /d /e /f /g /h /i /j /k /l /m', ['/*']],
    ['/p?id=1&do=view /p?id=2&do=view', ['/p?id=*&do=view']],
  ])('of %s have the telling patterns %j', (paths, patterns) => {
    const urls = paths.split(' ').map((path) => `https://a.test${path}`);
    expect(tellingPatterns([...urls, 'https://a.test/'])(range(urls.length))).toEqual(patterns);
  });

  test('do not split one template, or need URLs', () => {
    const groups = groupByTemplate(corpusOf([1], 60, ['forum']).map((page) => ({ ...page, url: null })));
    expect(groups.map(({ ids, urlPattern }) => [ids.length, urlPattern])).toEqual([[60, '']]);
    expect(groupByTemplate([])).toEqual([]);
  });

  test.each([
    ['a.test/p/1/edit a.test/p/2/edit', 'a.test/p/*/edit'],
    ['a.test/docs/x a.test/docs/y/z', 'a.test/docs/**'],
    ['a.test/x.html a.test/y.html', 'a.test/*.html'],
    ['a.test/view?id=1&lang=en&x=1 a.test/view?lang=en&id=2', 'a.test/view?id=*&lang=en'],
    ['one.jobs.test/ two.jobs.test/', '*.jobs.test/'],
    ['a.test/x b.test/x', '*/x'],
  ])('%s fit %s', (urls, pattern) => {
    expect(urlPatternOf(urls.split(' ').map((url) => `https://${url}`))).toBe(pattern);
  });
});

describe('a map', () => {
  const corpus = corpusOf(range(6), 2);
  const distinctCells = (pages) => new Set(mapPages(pages).map(({ column, row }) => `${column} ${row}`)).size;

  test('puts each page next to one of its own genre, in the same place every time', () => {
    const cells = mapPages(corpus);
    const nearestTo = (page) => {
      const distances = cells.map(({ column, row }) => Math.hypot(column - cells[page].column, row - cells[page].row));
      return distances.indexOf(Math.min(...distances.filter((distance) => distance > 0)));
    };
    expect(corpus.map((_, page) => corpus[nearestTo(page)].label)).toEqual(corpus.map(({ label }) => label));
    expect(mapPages(corpus)).toEqual(cells);
  });

  test.each([0, 1, 2, 3, 4, 5, 15, 36])('gives %i pages a cell each, even if they are identical', (count) => {
    expect(distinctCells(corpus.slice(0, count))).toBe(count);
    expect(distinctCells(range(count).map(() => corpus[0]))).toBe(count);
  });
});

describe('an audit', () => {
  const corpus = corpusOf(range(6), 3);

  test('finds nothing in a sound corpus, or an empty one', () => {
    for (const examples of [corpus, []]) {
      expect(auditCorpus(examples, recipeOf('full'))).toEqual({ suspects: [], duplicates: [], outliers: [], thin: [] });
    }
  });

  test.each(METHODS)('under %s suspects a wrong label, and finds the page odd', (method) => {
    const wrong = { ...exampleOf('shop', 20, 0), label: 'article' };
    const { suspects, outliers } = auditCorpus([...corpus, wrong], recipeOf(method));
    expect(suspects[0]).toMatchObject({ id: wrong.id, suggested: 'shop' });
    expect(outliers.map(({ id }) => id)).toEqual([wrong.id]);
  });

  test('finds one page under two URLs, but not two captures of one page', () => {
    const copies = [
      { ...corpus[0], id: 'copy', page: 'copy' },
      { ...corpus[1], id: 'later' },
    ];
    const { duplicates } = auditCorpus([...corpus, ...copies], recipeOf('paper'));
    expect(duplicates).toEqual([{ ids: [corpus[0].id, 'copy'], similarity: 1 }]);
  });

  test('names thin categories, and does not suspect a category’s only page', () => {
    const examples = [
      exampleOf('article', 1, 0),
      ...corpusOf([1, 2], 3, ['forum']),
      ...corpusOf([1], 5, ['shop']),
      ...corpusOf([2, 3], 1, ['shop']),
    ];
    expect(auditCorpus(examples, recipeOf('layout'))).toMatchObject({
      suspects: [],
      thin: [
        { label: 'article', pages: 1, sites: 1, problem: 'few-pages' },
        { label: 'forum', pages: 6, sites: 2, problem: 'few-sites' },
        { label: 'shop', pages: 7, sites: 3, problem: 'one-site-dominates' },
      ],
    });
  });
});

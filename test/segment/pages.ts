import { extract, recordsOf } from '@/lib/segment/extract';
import { el, snapshotOf } from '../support/snapshots';

/** For tests that must not depend on what the page is taken for. */
export const extractAs = (name, page, choices?) => extract(page, { name, probabilities: { [name]: 1 } }, choices);
export const listingOf = (page) => recordsOf(page, { name: 'listing', probabilities: { listing: 1 } });

export const INLINE = { style: { display: 'inline' } };

export const boxesOf = (blocks) => blocks.map(({ x, y, width, height }) => [x, y, width, height]);

/** `count` words of four letters, so that 16 fill a line of 80. */
export const words = (count) => Array(count).fill('word').join(' ');

export const link = (box, text, href = '/') => el('a', box, [text], { ...INLINE, href });

export const STORY = [
  'The tram left the depot shortly after five in the morning, at walking pace, with two engineers ahead of it checking the wires. By the time it reached the market, a small crowd had gathered.',
  'The line is four kilometres long and has nine stops. Planners expect it to carry twelve thousand people a day, most of whom now ride a bus that spends a third of its journey in traffic.',
  'Builders found much of the original track still in place beneath the asphalt. It was too worn to use, but its granite bed was sound, which saved four months of digging.',
];

export function article(paragraphs = STORY, title = 'The old tram returns') {
  const body = paragraphs.map((text, at) => el('p', [100, 200 + at * 120, 800, 100], [text]));
  return [
    el('article', [100, 120, 800, 80 + paragraphs.length * 120], [el('h1', [100, 120, 800, 60], [title]), ...body]),
  ];
}

export function card(name, x, y, price = '$10.00') {
  return el(
    'div',
    [x, y, 250, 280],
    [
      el('img', [x, y, 250, 200], [], { src: `/${name}.jpg` }),
      el('h3', [x, y + 210, 250, 30], [link([x, y + 210, 200, 30], name)]),
      el('div', [x, y + 250, 250, 30], [price]),
    ],
  );
}

export function grid(names) {
  const cards = names.map((name, at) => card(name, 100 + (at % 3) * 275, 120 + Math.floor(at / 3) * 300));
  return [el('div', [100, 120, 800, Math.ceil(names.length / 3) * 300], cards)];
}

/** A page of one site: its header, sidebar and footer around `content`. */
export function sitePage(
  content,
  { sidebarX = 1000, footer = 'Copyright Harbour Post. All rights reserved.', ...page } = {},
) {
  const menu = ['Home', 'City', 'Business', 'Culture', 'Weather'].map((name, at) =>
    link([600 + at * 100, 25, 80, 30], name),
  );
  const popular = ['Market hall reopens', 'Night buses gain routes', 'A library of tools'].map((name, at) =>
    el('li', [sidebarX, 130 + at * 100, 260, 90], [link([sidebarX, 130 + at * 100, 200, 20], name)]),
  );
  return snapshotOf(
    [
      el(
        'header',
        [0, 0, 1366, 80],
        [el('div', [100, 20, 200, 40], ['Harbour Post']), el('nav', [600, 20, 500, 40], menu)],
      ),
      el('main', [100, 100, 800, 950], content),
      el('aside', [sidebarX, 120, 260, 400], [el('ul', [sidebarX, 130, 260, 300], popular)]),
      el(
        'footer',
        [0, 1100, 1366, 100],
        [el('p', [100, 1130, 800, 30], [footer]), link([1000, 1130, 80, 30], 'Privacy')],
      ),
    ],
    { height: 1200, title: 'The old tram returns | Harbour Post', ...page },
  );
}

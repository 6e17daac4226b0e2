// Changes that must give no finding.
import type { Planted } from './faults';

type Step = (page: Planted, isAfter: boolean) => unknown;

const add = ({ content }: Planted, html: string): void => content.insertAdjacentHTML('beforeend', html);
const SLIDES = [
  'The hall seats two hundred people in comfort.',
  'Our garden is open on every day in summer.',
  'The library lends tools as well as books.',
];

/** These come and go by themselves, so a page with one must stay `same`. */
const PASSING: Step[] = [
  (page, isAfter) => add(page, `<p>Updated ${isAfter ? '3 hours' : '12 minutes'} ago</p>`),
  (page, isAfter) =>
    isAfter &&
    add(
      page,
      '<div role="status" style="position:fixed;left:30%;top:40%;padding:24px;background:#222;color:#fff">Someone in Leeds has just read this page, as you do now.</div>',
    ),
  (page, isAfter) =>
    add(
      page,
      `<div>${SLIDES.map((text, at) => `<div style="display:${at === Number(isAfter) ? 'block' : 'none'}"><p>${text}</p></div>`).join('')}</div>`,
    ),
  (page, isAfter) =>
    add(page, `<ul>${(isAfter ? SLIDES.toReversed() : SLIDES).map((text) => `<li>${text}</li>`).join('')}</ul>`),
  () => {},
];

const EDITS: Step[] = [
  (page, isAfter) =>
    add(page, `<p>We open at ${isAfter ? 'nine' : 'ten'} on weekdays, and close when the last visitor has gone.</p>`),
  (page, isAfter) =>
    isAfter &&
    add(
      page,
      '<h2>An update</h2><p>Since this was written, the committee has met twice, and has agreed to go on as before.</p>',
    ),
  ({ document }, isAfter) => isAfter && (document.title = `New: ${document.title}`),
];

/** Gives the nth sound page a change of its own, which is an edit only if `isEdited`. */
export function changeHarmlessly(page: Planted, nth: number, isEdited: boolean, isAfter: boolean): void {
  const steps = isEdited ? EDITS : PASSING;
  steps[nth % steps.length](page, isAfter);
}

/** Other wrappers, type and colours, and parts that a theme adds. */
export function retheme({ document, content }: Planted): void {
  const frame = document.createElement('div');
  frame.className = 'theme-frame';
  frame.append(...document.body.childNodes);
  document.body.append(frame);
  frame.insertAdjacentHTML(
    'afterbegin',
    '<div class="theme-bar" style="background:#403;color:#fff;padding:14px">Welcome to our new home</div>',
  );
  content.insertAdjacentHTML(
    'beforebegin',
    '<div class="theme-byline"><span>Reading time</span> <span>a few minutes</span> <button>Share</button></div>',
  );
  const style =
    'body,p,li,h1,h2,h3,a{font-family:"DejaVu Serif",serif !important}p,li{line-height:1.8}h1,h2{letter-spacing:.02em}';
  document.head.insertAdjacentHTML('beforeend', `<style>${style}</style>`);
}

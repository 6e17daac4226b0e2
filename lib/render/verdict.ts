import { area, visibleBoxes } from '@/lib/snapshot';
import type { Box, PageElement, Snapshot } from '@/lib/snapshot';
import { RenderFailure } from './failure';
import { httpError } from './live/answers';

const CHALLENGE_TITLE =
  /^(just a moment|attention required|access denied|access to this page has been denied|are you a (robot|human)|robot (check|or human)|pardon our interruption|security check|one more step|human verification|verifying you are human|ddos-guard|vercel security checkpoint|client challenge|making sure you.re not a bot)\b/i;
const CHALLENGE_TEXT =
  /verify(ing)? (that )?you are (a )?human|checking (your browser|if the site connection)|enable javascript and cookies to continue|unusual traffic from your|press (&|and) hold|(confirm|prove|make sure) (that )?you('re| are) (a human|human|not a (ro)?bot)|incapsula incident id|complete the security check|you have been blocked/i;
const CHALLENGE_MARKUP = /^(challenge-(form|running|stage)|cf-challenge-running|px-captcha)$|captcha-delivery\.com/;

/** A page that says more than this is about bot checks, or has one in a form. */
const CHALLENGE_MAX_CHARS = 1200;
const CHALLENGE_MAX_LINKS = 10;
const MEDIA = new Set(['IMG', 'SVG', 'CANVAS', 'VIDEO', 'IFRAME', 'EMBED', 'OBJECT', 'INPUT', 'SELECT', 'TEXTAREA']);
/** Less than this is a spinner or a tracking pixel. */
const MEDIA_MIN_AREA = 3000;
const PLACEHOLDER =
  /^(loading|please wait|redirecting|(you need to |please )?enable javascript.{0,40}|javascript is (required|disabled).{0,40})?\W*$/i;

/** What is wrong with a page that did load, if anything. */
export function judge(snapshot: Snapshot, status: number): RenderFailure | null {
  const visible = visibleBoxes(snapshot);
  const text = snapshot.texts
    .filter((_, index) => visible.texts[index])
    .map((run) => run.text)
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
  const shown = snapshot.elements.flatMap((element, index) => {
    const box = visible.elements[index];
    return box ? [{ ...element, box }] : [];
  });

  if (text.length < CHALLENGE_MAX_CHARS && shown.filter(({ tag }) => tag === 'A').length <= CHALLENGE_MAX_LINKS) {
    const marked = snapshot.elements.some(({ attributes: { id, src } }) =>
      [id, src].some((value) => value && CHALLENGE_MARKUP.test(value)),
    );
    if (marked || CHALLENGE_TITLE.test(snapshot.title) || CHALLENGE_TEXT.test(text)) {
      return new RenderFailure(
        'blocked',
        'The site showed a bot check in place of the page. Save the page from your own browser and upload the copy.',
      );
    }
  }
  if (status >= 400) return httpError(status);
  const hasMedia = shown.some(
    ({ tag, box, layout }) =>
      (MEDIA.has(tag) || layout?.style.backgroundImage === 'image') && area(box) >= MEDIA_MIN_AREA,
  );
  const isDrawing = text === '' && shown.some((element) => isShape(element, element.box, snapshot));
  if (!hasMedia && !isDrawing && PLACEHOLDER.test(text) && !/[^\p{ASCII}\p{P}]/u.test(text)) {
    return new RenderFailure(
      'blank',
      'The page shows nothing. If it needs scripts or a login, save it from your own browser as MHTML and upload that.',
    );
  }
  return null;
}

/** A coloured or outlined box that is neither the page's backdrop nor a sign of loading. */
function isShape({ tag, attributes, layout }: PageElement, box: Box, { viewport }: Snapshot): boolean {
  const isBackdrop = tag === 'HTML' || tag === 'BODY' || (box.width >= viewport.width && box.height >= viewport.height);
  if (!layout || isBackdrop || area(box) < MEDIA_MIN_AREA) return false;
  if (/load|spin|skeleton|progress/i.test(`${attributes.class} ${attributes.id}`)) return false;
  const { backgroundColor, backgroundImage, borderWidths } = layout.style;
  return (
    !/^rgba\(.*, 0\)$|255, 255, 255/.test(backgroundColor) || backgroundImage !== 'none' || borderWidths.some(Boolean)
  );
}

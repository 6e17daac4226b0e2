import { francAll } from 'franc';
import type { ChosenContent } from '../content';
import type { Declared } from './declared';

/** The web's commoner languages, in ISO 639-3. With all that the detector knows, it takes English for Scots. */
const DETECTED =
  `eng spa deu fra por ita nld pol rus ukr bul ces slk hrv srp slv hun ron tur swe dan nob fin ekk lit lvs
  cat eus ell heb arb pes urd hin ben tam tel mar tha vie ind tgl swh jpn kor cmn kat hye azj kaz`.split(/\s+/);
const TAGS = DETECTED.map((code) => new Intl.Locale(code).language);
const SAMPLE_CHARS = { least: 80, most: 300 };
/** A declared language stands if it scores this much of the likeliest. Close kin are not told apart. */
const PLAUSIBLE = 0.9;

/** A BCP 47 tag. Templates often declare English whatever they hold, so the text is asked too. */
export function languageOf({ snapshot, kept }: ChosenContent, declared: Declared): string | null {
  const claim = [snapshot.language, ...declared.meta('content-language og:locale')].map(validTag).find(Boolean) ?? null;
  let sample = '';
  for (const { text, code, words } of kept) {
    if (!code && words.length > 6 && sample.length < SAMPLE_CHARS.most) sample += `${text.slice(0, 150)} `;
  }
  const base = claim?.split('-')[0].replace(/^no$/, 'nb');
  if (sample.length < SAMPLE_CHARS.least * (base ? 2 : 1) || (base && !TAGS.includes(base))) return claim;
  const scores = francAll(sample, { only: DETECTED }).map(([code, score]) => ({
    tag: TAGS[DETECTED.indexOf(code)],
    score,
  }));
  if (!scores[0].tag || scores.some(({ tag, score }) => tag === base && score >= PLAUSIBLE)) return claim;
  // Chinese, Japanese and Korean pages may hold more Latin letters than signs of their own.
  const isSpaced = !/^(zh|ja|ko)$/.test(base ?? '') || !/[\u3040-\u9fff\uac00-\ud7af]/.test(sample);
  return isSpaced ? scores[0].tag : claim;
}

function validTag(text: string): string | undefined {
  const [tag] = /^[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?(?![a-z])/i.exec(text) ?? [];
  return tag && !/^(und|zxx)/i.test(tag) ? Intl.getCanonicalLocales(tag.replaceAll('_', '-'))[0] : undefined;
}

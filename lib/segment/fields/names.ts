// People's names, as bylines write them.
import { wordsIn } from '../content/words';

const BY = 'by|von|par|por|door|av|af|di|da|przez|от|oleh|bởi|كتب';
const AUTHOR = String.raw`authors?|author\(s\)|autor(?:in|a|es)?|auteur|autore|автор|yazar|penulis|pewarta|contributors?|tác giả|作者|记者|記者|文|글|작성자`;
const VERB =
  'written|authored|posted|published|words|story|text|created|escrito|publicado|écrit|publié|geschrieben|scritto';

/** What comes before a name in a byline. In the middle of a line only "by" will do, since the others are common words. */
export const CREDIT = new RegExp(
  String.raw`(?:(?:^|[|·•/–—-]\s*)(?:${AUTHOR}|${BY})|(?:\d,?|\b(?:${VERB}))\s+(?:${BY})|[\s(]by)(?:\s*[:：/]\s*|\s+|$)`,
  'iu',
);

/** Where a name ends, and its title, date or employer begins. */
const NAME_END =
  /\s[|·•/–—@-]\s?|[|·•()<[]|\s(on|in|at|am|le|el|for|für|last)\b|\b(updated|published|posted|reviewed|edited)\b|\s?\b\d|[\n:：]|\s(?=(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d)/i;
const SEPARATOR = /\s*[,;、]\s*(?:and |& )?|\s+(?:and|&|und|et|y|e|och|og|и)\s+/;
const JOB =
  /\b(editor|writer|reporter|correspondent|contributor|director|manager|founder|officer|specialist|analyst|engineer|president|expert|head of)\b/i;
const DEGREE = /^([A-Z][A-Za-z]?\.?\s?){1,4}[A-Z.®-]*$/;
const NO_NAME =
  /^(admin(istrators?)?|authors?|user|guest|unknown|null|none|undefined|webmaster|https?|orcid|information|feb|jan)$|^(by|to|is|about|share|follow|more|view|read|home|contact|written|articles|last|get|the author)\b|www\.|@|\.(com|org|net)\b|[{}<>?!=…]|\.\.\./i;

/** The names in a byline, without "By", degrees and job titles. */
export function namesIn(byline: string): string[] {
  const line = byline.trim().slice(0, 300);
  const credit = CREDIT.exec(line);
  const parts = line
    .slice(credit?.index === 0 ? credit[0].length : 0)
    .split(NAME_END, 1)[0]
    .split(SEPARATOR)
    .map((part) => part.replace(/\s+/g, ' ').replace(/^[\s,-]+|(?<!\b\p{L})[.,*\s]+$/gu, ''));
  const isList = parts.length === 2 && !line.includes(',');
  return parts.filter((part, at) => {
    if (at > 0 && (JOB.test(part) || DEGREE.test(part) || !(isList || /\s|\P{ASCII}/u.test(part)))) return false;
    const { length } = wordsIn(part);
    return length > 0 && length <= 5 && part.length > 1 && part.length <= 50 && !NO_NAME.test(part);
  });
}

/** Two or three words with capitals. A section's name passes too, so this needs other evidence beside it. */
export function looksLikePerson(text: string): boolean {
  return /^\p{Lu}[\p{L}'’.-]+( (\p{Lu}\.?|van|von|de|der|da))* (\p{Lu}\p{Ll}+ )?\p{Lu}[\p{L}'’-]+$/u.test(text);
}

import { pathOf, readablePath } from '@/lib/formats/urls';

/**
 * As in robots.txt, `*` stands for anything, slashes too, and `?` is only itself. A glob also covers all that lies under
 * what it matches. One that starts with neither a slash nor a scheme may match from any step of the path.
 */
export function matchesAnyGlob(url: string, globs: string[]): boolean {
  if (globs.length === 0) return false;
  const [, path, rest] = /^([^?#]*)(.*)$/s.exec(readable(pathOf(url)))!;
  const ends = ['', '/', '?', '#', '&'];
  return globs.some((glob) => {
    const wanted = readable(glob.replace(/^https?:\/\/[^/]*/i, '') || '/');
    const parts = (/^[/*]/.test(wanted) ? wanted : `*/${wanted}`).replace(/\/$/, '').split('*');
    return [path + rest, `${path}/`].some((text) => matchesStart(text, parts, (at) => ends.includes(text.charAt(at))));
  });
}

/** No regular expression is made of a user's glob, so many stars cannot make it slow. */
function matchesStart(text: string, [first, ...rest]: string[], mayEndAt: (at: number) => boolean): boolean {
  if (!text.startsWith(first)) return false;
  const last = rest.pop();
  let at = first.length;
  if (last === undefined) return mayEndAt(at);
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  for (at = text.indexOf(last, at); at >= 0; at = text.indexOf(last, at + 1))
    if (mayEndAt(at + last.length)) return true;
  return false;
}

function readable(text: string): string {
  return readablePath(text).normalize();
}

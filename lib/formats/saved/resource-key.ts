/** What a saved response is filed under: its URL without scheme, credentials or fragment, however it was escaped. */
export function resourceKey(url: string): string {
  if (!URL.canParse(url)) return url;
  const { host, pathname, search } = new URL(url);
  return host + (pathname + search).replace(/%[0-9a-f]{2}/gi, unescapePrintable);
}

function unescapePrintable(escape: string): string {
  const code = parseInt(escape.slice(1), 16);
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : escape.toUpperCase();
}

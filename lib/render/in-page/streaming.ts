/**
 * Runs in a saved page. React streams the slow parts of a page after the rest, hidden, and a script then puts each in
 * the place of its "Loading…". This does that script's work.
 */
export function placeStreamedParts(): void {
  for (const part of document.querySelectorAll('[hidden][id*="S:"], [hidden] > [id*="S:"]')) {
    const [boundary, placeholder] = ['B:', 'P:'].map((kind) => document.getElementById(part.id.replace('S:', kind)));
    const mark = boundary ?? placeholder;
    if (!(mark instanceof HTMLTemplateElement) || part.contains(mark)) continue;
    // Comments fence what stands in for a boundary's content: `$`, `$?` or `$!` opens, and `/$` closes.
    for (let open = boundary ? 1 : 0, next; open > 0 && (next = mark.nextSibling); next.remove()) {
      if (next instanceof Comment && /^\/?\$/.test(next.data)) open += next.data.startsWith('/') ? -1 : 1;
    }
    mark.replaceWith(...part.childNodes);
    part.remove();
  }
}

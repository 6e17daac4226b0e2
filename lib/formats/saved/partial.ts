/** A parameter of the content type, since that goes wherever a page's bytes go. */
const MARK = '; partial=true';

/** Marks a page of which the archive holds only the start. */
export function asPartial(contentType: string): string {
  return contentType + MARK;
}

export function notesOn(contentType: string): 'file-cut'[] {
  return contentType.endsWith(MARK) ? ['file-cut'] : [];
}

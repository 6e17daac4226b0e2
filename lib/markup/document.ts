// Parses HTML into the tree that a browser builds. parse5 has the standard's rules for that, but its tokenizer is slow,
// so htmlparser2's finds the tags. parse5 makes no promise about its `Parser`, so a test compares this with its `parse`.
import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { defaultTreeAdapter, html as spec, Parser, Token, TokenizerMode } from 'parse5';
import type { DefaultTreeAdapterMap, DefaultTreeAdapterTypes } from 'parse5';

const { TokenType } = Token;

/** The parser searches all open elements for each end tag. */
const MAX_DEPTH = 1024;

const KNOWN_TAGS = new Map(
  new Set<string>(Object.values(spec.TAG_NAMES).filter((name) => !/[A-Z]/.test(name))).entries(),
);
const LEADING_SPACE = /^[ \t\n\r\f]+/;
/** In a script, a `<script>` inside a comment takes the next end tag for itself. */
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\s/>]/gi;

/** A run of text with several words, and no rule of a style sheet. */
const PROSE = />\s*[^\s<>{}][^<>{}]{30,}(?=<)/g;
/** A plea to turn scripts on is shorter. */
const FALLBACK_CHARS = 600;

export interface ParsedDocument {
  document: DefaultTreeAdapterTypes.Document;
  /** Whether the page went past a limit, and was cut there. */
  isCut: boolean;
}

/** Elements get only the `wanted` attributes. Comments are left out. */
export function parseDocument(html: string, wanted: Set<string>, maxElements: number): ParsedDocument {
  // To a browser, CDATA is a comment that ends at the next `>`. The tokenizer would read on until `]]>`.
  return new Reader(html.replaceAll('<![CDATA[', '<!['), new Map(wanted.entries()), maxElements).read();
}

class Reader implements TokenizerCallbacks {
  private elements = 0;
  private isCut = false;
  private fallbackEnd = 0;
  private readonly parser = new Parser<DefaultTreeAdapterMap>({
    treeAdapter: {
      ...defaultTreeAdapter,
      createElement: (name, space, attrs) => (this.elements++, defaultTreeAdapter.createElement(name, space, attrs)),
    },
  });
  // It is far faster when it need not look for entities, and most of what it passes is never kept.
  private readonly tokenizer: Tokenizer = Object.assign(new Tokenizer({ decodeEntities: false }, this), {
    fastForwardTo,
  });
  /** Where the tokenizer's positions count from, and where it is to start again. */
  private start = 0;
  private next: number | null = 0;
  private tag!: Token.TagToken;
  private attribute: Token.Attribute | null = null;

  constructor(
    private readonly html: string,
    /** Each name under itself, since that copy is quicker to compare than one cut from the page. */
    private readonly wanted: Map<string, string>,
    private readonly maxElements: number,
  ) {}

  read(): ParsedDocument {
    while (this.next !== null) {
      [this.start, this.next] = [this.next, null];
      this.tokenizer.reset();
      this.tokenizer.write(this.html.slice(this.start));
      this.tokenizer.end();
    }
    this.parser.onEof({ type: TokenType.EOF, location: null });
    return { document: this.parser.document, isCut: this.isCut };
  }

  onopentagname(from: number, to: number): void {
    this.tag = tagToken(TokenType.START_TAG, this.slice(from, to));
  }

  onattribname(from: number, to: number): void {
    const written = this.slice(from, to);
    const name =
      this.wanted.get(written) ?? (/[A-Z]/.test(written) ? this.wanted.get(written.toLowerCase()) : undefined);
    this.attribute = name && Token.getTokenAttr(this.tag, name) === null ? { name, value: '' } : null;
    if (this.attribute) this.tag.attrs.push(this.attribute);
  }

  onattribdata(from: number, to: number): void {
    if (!this.attribute) return;
    const value = this.slice(from, to);
    this.attribute.value = value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  onselfclosingtag(end: number): void {
    this.tag.selfClosing = true;
    this.onopentagend(end);
  }

  onopentagend(end: number): void {
    const { parser } = this;
    this.isCut = this.elements >= this.maxElements || parser.openElements.stackTop >= MAX_DEPTH;
    if (this.isCut) return this.tokenizer.pause();
    if (this.tag.tagName === 'noscript' && this.startsFallback(this.start + end + 1)) return;
    parser.onStartTag(this.tag);
    if (parser.tokenizer.state !== TokenizerMode.DATA) this.readRawText(this.start + end + 1);
  }

  onclosetag(from: number, to: number): void {
    this.parser.onEndTag(tagToken(TokenType.END_TAG, this.slice(from, to)));
  }

  ontext(from: number, to: number): void {
    // The tokenizer gives a tag that the file's end cuts short as text with no start.
    if (from >= 0) this.addText(this.slice(from, to), true);
  }

  /** Only the standard's own doctype is told from none, which changes whether a table ends a paragraph. */
  ondeclaration(): void {
    const ids = { publicId: null, systemId: null };
    this.parser.onDoctype({ type: TokenType.DOCTYPE, name: 'html', forceQuirks: false, location: null, ...ids });
  }

  /** This keeps the tokenizer from deciding which elements hold raw text. It does not know that `noscript` does. */
  isInForeignContext = (): boolean => true;

  onattribend = ignore;
  onattribentity = ignore;
  oncdata = ignore;
  oncomment = ignore;
  onend = ignore;
  onprocessinginstruction = ignore;
  ontextentity = ignore;

  /** Some forums and blogs keep their text in a `noscript`, and show a copy by script. Its tag is then passed over. */
  private startsFallback(from: number): boolean {
    if (from < this.fallbackEnd) return true;
    const end = rawTextEnd(this.html, 'noscript', from);
    if ((this.html.slice(from, end).match(PROSE) ?? []).join('').length < FALLBACK_CHARS) return false;
    this.fallbackEnd = end;
    return true;
  }

  private readRawText(from: number): void {
    const { html, parser } = this;
    const mode = parser.tokenizer.state;
    this.next = mode === TokenizerMode.PLAINTEXT ? html.length : rawTextEnd(html, this.tag.tagName, from);
    parser.tokenizer.state = TokenizerMode.DATA;
    this.addText(html.slice(from, this.next), mode === TokenizerMode.RCDATA);
    this.tokenizer.pause();
  }

  /** White space alone opens no body, and stays inside a table. */
  private addText(raw: string, hasEntities: boolean): void {
    const text = hasEntities && raw.includes('&') ? decodeHTML(raw) : raw;
    const space = text.charCodeAt(0) > 32 ? '' : (LEADING_SPACE.exec(text)?.[0] ?? '');
    if (space)
      this.parser.onWhitespaceCharacter({ type: TokenType.WHITESPACE_CHARACTER, chars: space, location: null });
    const chars = text.slice(space.length);
    if (chars) this.parser.onCharacter({ type: TokenType.CHARACTER, chars, location: null });
  }

  private slice(from: number, to: number): string {
    return this.html.slice(this.start + from, this.start + to);
  }
}

/** In place of the tokenizer's own loop, which takes a tenth of the time of parsing. It is given the text in one piece. */
function fastForwardTo(this: { buffer: string; index: number }, code: number): boolean {
  const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
  this.index = found < 0 ? this.buffer.length - 1 : found;
  return found >= 0;
}

function tagToken(type: Token.TagToken['type'], name: string): Token.TagToken {
  const tagName = KNOWN_TAGS.get(name) ?? name.toLowerCase();
  return {
    type,
    tagName,
    tagID: spec.getTagID(tagName),
    selfClosing: false,
    ackSelfClosing: false,
    attrs: [],
    location: null,
  };
}

function rawTextEnd(html: string, tagName: string, from: number): number {
  const marks = tagName === 'script' ? SCRIPT_MARKS : new RegExp(`</${tagName}[\\s/>]`, 'gi');
  let [inComment, isNested] = [false, false];
  marks.lastIndex = from;
  for (let mark; (mark = marks.exec(html));) {
    if (mark[0] === '<!') inComment = true;
    else if (mark[0] === '-->') inComment = isNested = false;
    else if (mark[0][1] !== '/') isNested = inComment;
    else if (isNested) isNested = false;
    else return mark.index;
  }
  return html.length;
}

function ignore(): void {}

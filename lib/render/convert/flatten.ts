import { dataAttributes, JSON_LD_CHARS, keptAttributes, metaOf } from '@/lib/snapshot';
import type { Box, PageElement, Snapshot } from '@/lib/snapshot';
import { clipsOf, EVERYWHERE, paddingBox, within } from './clipping';
import type { Clip, Clips } from './clipping';
import { PictureReader } from './pictures';
import { ELEMENT_NODE, PSEUDO_ELEMENT, TEXT_NODE } from './raw-document';
import type { RawDocument } from './raw-document';
import type { ComputedStyle } from './styles';

export type Flattened = Pick<Snapshot, 'elements' | 'texts' | 'meta' | 'jsonLd' | 'language'> & {
  /** Whether the viewport forbids scrolling sideways. */
  locksWidth: boolean;
};

/** What a node inherits from its parent. */
interface Scope {
  element: number;
  clips: Clips;
  preservesSpaces: boolean;
  paintOrder?: number;
  /** The browser may keep boxes for the contents of a closed `details`, but shows only its summary. */
  shows: 'all' | 'summary' | 'nothing';
  textIs: 'text' | 'code' | 'json-ld';
}

/** Lists the nodes of a document and its frames in the top document's coordinates, not yet clipped to the page. */
export function flatten(
  top: RawDocument,
  viewport: Snapshot['viewport'],
  readStyle: (row: number[]) => ComputedStyle,
): Flattened {
  const flat: Flattened = { elements: [], texts: [], meta: [], jsonLd: [], language: '', locksWidth: false };

  function addDocument(document: RawDocument, origin: { x: number; y: number }, outer: Scope): void {
    const scopes = new Array<Scope | undefined>(document.size);
    scopes[0] = outer;
    const pictureReader = new PictureReader(document);
    let root = -1;
    let rootScrolls = false;

    function place(node: number, hidden: boolean): { box: Box; style: ComputedStyle } | null {
      const placed = hidden ? null : document.placed(node);
      if (!placed) return null;
      placed.box.x += origin.x;
      placed.box.y += origin.y;
      return { box: placed.box, style: readStyle(placed.styleRow) };
    }

    function addText(node: number, scope: Scope): void {
      const text = document.text(node);
      if (scope.textIs === 'json-ld' && text.length <= JSON_LD_CHARS) flat.jsonLd.push(text.trim());
      if (scope.textIs !== 'text' || text === '') return;
      const placed = place(node, scope.shows !== 'all');
      const preserved = placed?.style.preservesSpaces ?? scope.preservesSpaces;
      const shown = preserved ? text : text.replace(/[ \t\n\r\f]+/g, ' ');
      // The browser gives no box to the indentation between blocks, which separates no words.
      if (shown === ' ' && !placed && flat.elements[scope.element].layout) return;
      flat.texts.push({
        parent: scope.element,
        elementsBefore: flat.elements.length,
        text: shown,
        layout: placed && { box: placed.box, clipped: within(placed.box, scope.clips.inFlow) },
      });
    }

    function addPictures(element: number, pictures: string[]): void {
      if (pictures.length > 0) (flat.elements[element].pictures ??= []).push(...pictures);
    }

    /** Icons are often the background of a `::before`, which is no element of the snapshot. */
    function addPseudoElement(node: number, scope: Scope): void {
      const urls = place(node, scope.shows !== 'all')?.style.backgroundUrls ?? [];
      addPictures(scope.element, pictureReader.backgrounds(urls));
    }

    function addElement(node: number, scope: Scope): Scope {
      const tag = document.tag(node);
      const hidden = scope.shows === 'nothing' || (scope.shows === 'summary' && tag !== 'SUMMARY');
      const placed = place(node, hidden);
      if (tag === 'SLOT' && !placed) return scope;
      const attributes = document.attributes(node);
      const written = Array.from(attributes, ([name, value]) => ({ name, value }));
      const isRoot = document.parent(node) === 0;
      if (isRoot) root = node;
      if (document === top && isRoot) flat.language = attributes.get('lang') ?? attributes.get('xml:lang') ?? '';
      if (document === top && tag === 'META') flat.meta.push(...metaOf(written));

      const closed = tag === 'DETAILS' && !attributes.has('open');
      const inner: Scope = {
        element: flat.elements.length,
        clips: scope.clips,
        // A frame's boxes are counted anew, and are all painted with the frame.
        paintOrder: (placed && document === top ? document.paintOrder(node) : undefined) ?? scope.paintOrder,
        preservesSpaces: placed?.style.preservesSpaces ?? (tag === 'PRE' || scope.preservesSpaces),
        shows: hidden || placed?.style.hidesContents ? 'nothing' : closed ? 'summary' : 'all',
        textIs: kindOfText(tag, attributes, placed !== null, document === top),
      };
      const element: PageElement = {
        tag,
        parent: scope.element,
        attributes: keptAttributes(tag, written),
        layout: null,
      };
      const data = dataAttributes(written);
      if (data) element.data = data;
      if (inner.paintOrder !== scope.paintOrder) element.paintOrder = inner.paintOrder;
      if (!placed) {
        flat.elements.push(element);
        return inner;
      }

      const { box, style } = placed;
      const overflowPropagates = isRoot || (tag === 'BODY' && document.parent(node) === root && !rootScrolls);
      if (isRoot) rootScrolls = style.kept.overflowX !== 'visible' || style.kept.overflowY !== 'visible';
      if (overflowPropagates && document === top) flat.locksWidth ||= /hidden|clip/.test(style.kept.overflowX);
      const { own, handed } = clipsOf({ tag, box, style, overflowPropagates }, scope.clips);
      inner.clips = handed;
      flat.elements.push({ ...element, layout: { box, clipped: within(box, own), style: style.kept } });
      addPictures(inner.element, pictureReader.own(node, tag, attributes));
      addPictures(inner.element, pictureReader.backgrounds(style.backgroundUrls));

      const framed = document.framed(node);
      if (framed) addFrame(framed, paddingBox(box, style), style.kept.visibility === 'visible' ? own : null, inner);
      return inner;
    }

    for (let node = 1; node < document.size; node++) {
      const scope = scopes[document.parent(node)];
      if (!scope) continue;
      const type = document.type(node);
      if (type === ELEMENT_NODE) scopes[node] = addElement(node, scope);
      else if (type === TEXT_NODE) addText(node, scope);
      else if (type === PSEUDO_ELEMENT) addPseudoElement(node, scope);
    }
  }

  function addFrame(document: RawDocument, frame: Box, clip: Clip, scope: Scope): void {
    // The document's own box is the frame's viewport. The rest of the frame is assumed to be even padding.
    const { width, height } = document.placed(0)?.box ?? frame;
    const x = frame.x + Math.max(0, frame.width - width) / 2;
    const y = frame.y + Math.max(0, frame.height - height) / 2;
    const shown = within(within({ x, y, width, height }, frame), clip);
    const origin = { x: x - document.scroll.x, y: y - document.scroll.y };
    addDocument(document, origin, { ...scope, clips: { inFlow: shown, absolute: shown, fixed: shown } });
  }

  const clips = { inFlow: EVERYWHERE, absolute: EVERYWHERE, fixed: { ...top.scroll, ...viewport } };
  addDocument(top, { x: 0, y: 0 }, { element: -1, clips, preservesSpaces: false, shows: 'all', textIs: 'code' });
  return flat;
}

function kindOfText(tag: string, attributes: Map<string, string>, laidOut: boolean, isTop: boolean): Scope['textIs'] {
  if (tag === 'SCRIPT') return isTop && /ld\+json/i.test(attributes.get('type') ?? '') ? 'json-ld' : 'code';
  // Where scripts run, the contents of `noscript` stay unparsed markup, as those of `iframe` always do.
  if (tag === 'NOSCRIPT') return laidOut ? 'text' : 'code';
  return ['STYLE', 'IFRAME', 'NOFRAMES', 'NOEMBED'].includes(tag) ? 'code' : 'text';
}

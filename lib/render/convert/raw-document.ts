import type { Protocol } from 'puppeteer';
import type { Box } from '@/lib/snapshot';

export type RawSnapshot = Protocol.DOMSnapshot.CaptureSnapshotResponse;

export const PSEUDO_ELEMENT = 0;
export const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;

/** One document of a DOMSnapshot, whose columns of string indexes are read here node by node. */
export class RawDocument {
  readonly size: number;
  readonly url: string;
  readonly baseUrl: string;
  readonly title: string;
  readonly scroll: { x: number; y: number };
  readonly content: { width: number; height: number };
  private readonly strings: string[];
  private readonly nodes: Required<Protocol.DOMSnapshot.NodeTreeSnapshot>;
  private readonly layout: Protocol.DOMSnapshot.LayoutTreeSnapshot;
  private readonly layoutRows: Int32Array;
  private readonly pseudo: Set<number>;
  private readonly frames: Map<number, number>;
  private readonly currentSources: Map<number, number>;

  constructor(
    private readonly raw: RawSnapshot,
    index: number,
  ) {
    const document = raw.documents[index];
    this.strings = raw.strings;
    this.nodes = document.nodes as typeof this.nodes;
    this.layout = document.layout;
    this.size = this.nodes.parentIndex.length;
    this.url = this.string(document.documentURL);
    this.baseUrl = this.string(document.baseURL);
    this.title = this.string(document.title);
    this.scroll = { x: document.scrollOffsetX ?? 0, y: document.scrollOffsetY ?? 0 };
    this.content = { width: document.contentWidth ?? 0, height: document.contentHeight ?? 0 };
    this.layoutRows = new Int32Array(this.size).fill(-1);
    this.layout.nodeIndex.forEach((node, row) => {
      if (this.layoutRows[node] < 0) this.layoutRows[node] = row;
    });
    this.pseudo = new Set(this.nodes.pseudoType.index);
    const { index: owners, value: documents } = this.nodes.contentDocumentIndex;
    this.frames = new Map(owners.map((node, at) => [node, documents[at]]));
    const { index: images, value: sources } = this.nodes.currentSourceURL;
    this.currentSources = new Map(images.map((node, at) => [node, sources[at]]));
  }

  parent(node: number): number {
    return this.nodes.parentIndex[node];
  }

  /** The DOM node type, or `PSEUDO_ELEMENT`. */
  type(node: number): number {
    return this.pseudo.has(node) ? PSEUDO_ELEMENT : this.nodes.nodeType[node];
  }

  tag(node: number): string {
    return this.string(this.nodes.nodeName[node]).toUpperCase();
  }

  text(node: number): string {
    return this.string(this.nodes.nodeValue[node]);
  }

  attributes(node: number): Map<string, string> {
    const row = this.nodes.attributes[node];
    const attributes = new Map<string, string>();
    for (let at = 0; at < row.length; at += 2) attributes.set(this.string(row[at]), this.string(row[at + 1]));
    return attributes;
  }

  /** The address that the browser chose for an image; empty if it has chosen none. */
  currentSource(node: number): string {
    return this.string(this.currentSources.get(node) ?? -1);
  }

  /** In the document's own coordinates. */
  placed(node: number): { box: Box; styleRow: number[] } | null {
    const row = this.layoutRows[node];
    if (row < 0) return null;
    const [x, y, width, height] = this.layout.bounds[row];
    return { box: { x, y, width, height }, styleRow: this.layout.styles[row] };
  }

  /** Only for a node that is placed, where the browser was asked for it. */
  paintOrder(node: number): number | undefined {
    return this.layout.paintOrders?.[this.layoutRows[node]];
  }

  /** The document in a frame element, unless it failed to load or is the empty one that every frame starts with. */
  framed(node: number): RawDocument | null {
    const index = this.frames.get(node);
    if (index === undefined) return null;
    const document = new RawDocument(this.raw, index);
    const documentHtmlHeadAndBody = 4;
    return document.url.startsWith('chrome-error:') || document.size <= documentHtmlHeadAndBody ? null : document;
  }

  private string(index: number): string {
    return this.strings[index] ?? '';
  }
}

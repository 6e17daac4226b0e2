import { intersect, SNAPSHOT_VERSION, VIEWPORT } from '@/lib/snapshot';

const BASE_STYLE = {
  display: 'block',
  visibility: 'visible',
  opacity: 1,
  position: 'static',
  overflowX: 'visible',
  overflowY: 'visible',
  fontSize: 16,
  fontWeight: 400,
  color: 'rgb(0, 0, 0)',
  backgroundColor: 'rgba(0, 0, 0, 0)',
  backgroundImage: 'none',
  borderWidths: [0, 0, 0, 0],
  borderColor: 'rgb(0, 0, 0)',
};

/**
 * An element for `snapshotOf`. `box` is [x, y, width, height], or null for no layout.
 * A child is another element, or a string: a text run that fills this element's box.
 */
export function el(tag, box, children = [], { style, ...attributes } = {}) {
  return { tag: tag.toUpperCase(), box, children, style, attributes };
}

/** A snapshot made without a browser: `html` and `body`, both the size of the page, around `children`. */
export function snapshotOf(children, page = {}) {
  const { width, height } = { ...VIEWPORT, ...page };
  const whole = [0, 0, width, height];
  const place = (values) => {
    if (!values) return null;
    const box = { x: values[0], y: values[1], width: values[2], height: values[3] };
    return { box, clipped: intersect(box, { x: 0, y: 0, width, height }) };
  };
  const elements = [];
  const texts = [];
  const stack = [[el('html', whole, [el('body', whole, children)]), -1, null]];
  while (stack.length > 0) {
    const [node, parent, parentBox] = stack.pop();
    if (typeof node === 'string') {
      texts.push({ parent, elementsBefore: elements.length, text: node, layout: place(parentBox) });
      continue;
    }
    const style = node.style ? { ...BASE_STYLE, ...node.style } : BASE_STYLE;
    const layout = node.box && { ...place(node.box), style };
    const index = elements.push({ tag: node.tag, parent, attributes: node.attributes, layout }) - 1;
    for (const child of node.children.toReversed()) stack.push([child, index, node.box]);
  }
  const defaults = { url: 'https://example.test/', title: '', language: 'en', browser: 'none', meta: [], jsonLd: [] };
  return { version: SNAPSHOT_VERSION, viewport: VIEWPORT, ...defaults, ...page, width, height, elements, texts };
}

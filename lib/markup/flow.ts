// A crude layout: blocks stack, text fills lines, and a table's row is shared evenly among its cells.
import type { Box, PageElement, Style, TextRun } from '@/lib/snapshot';
import { displayOf, INDENTS, MARGINS, sizeOf, styleOf } from './styles';

/** In units of the font size. */
const CHARACTER_WIDTH = 0.45;
const LINE_HEIGHT = 1.2;
const MIN_WIDTH_PX = 40;

/** An element that has been opened, and whose children are being placed. */
interface Frame {
  element: number;
  /** Null where its children are not shown. */
  style: Style | null;
  box: Box;
  /** The edges of its lines. */
  left: number;
  right: number;
  isBlock: boolean;
  /** In a table's row: where the next cell starts, and the lowest edge of those so far. */
  nextCell: number;
  bottom: number;
}

/** Gives each element and text run its layout, in place. Returns the page's height. */
export function flow(elements: PageElement[], texts: TextRun[], width: number): number {
  const cells = new Uint32Array(elements.length);
  for (const { tag, parent } of elements) if (tag === 'TD' || tag === 'TH') cells[parent]++;
  const stack = [frameOf(-1, { x: 0, y: 0, width, height: 0 }, 0, width)];
  stack[0].style = styleOf('', 'block', undefined);
  /** The pen, and the height of the line that it is on. */
  let [x, y, line] = [0, 0, 0];

  function breakLine(left: number): void {
    x = left;
    y += line;
    line = 0;
  }

  function placeInline({ left, right }: Frame, length: number, height: number): Box {
    if (x + length > right && length <= right - left) breakLine(left);
    const lines = Math.ceil((x - left + length) / (right - left));
    line = Math.max(line, height);
    if (lines <= 1) return { x: (x += length) - length, y, width: length, height };
    const box = { x: left, y, width: right - left, height: lines * height };
    x = left + ((x - left + length) % (right - left));
    y += (lines - 1) * height;
    return box;
  }

  function open(index: number, parent: Frame): Frame {
    const element = elements[index];
    const display = parent.style ? displayOf(element) : 'none';
    const frame = frameOf(index, parent.box, parent.left, parent.right);
    if (display === 'none') return frame;
    frame.isBlock = display !== 'inline' && display !== 'inline-block';
    const style = styleOf(element.tag, display, parent.style!);
    const size = sizeOf(element);
    let box: Box;
    if (size) box = placeInline(parent, size[0], size[1]);
    else if (display === 'table-cell') {
      const share = Math.max(MIN_WIDTH_PX, Math.round((parent.right - parent.left) / cells[parent.element]));
      frame.left = parent.nextCell;
      frame.right = parent.nextCell += share;
      [x, y, line] = [frame.left, parent.box.y, 0];
      box = { x, y, width: share, height: 0 };
    } else if (frame.isBlock) {
      breakLine(parent.left);
      y += Math.round((MARGINS.get(element.tag) ?? 0) * style.fontSize);
      box = { x, y, width: parent.right - x, height: 0 };
      frame.left = x = Math.min(x + (INDENTS.get(element.tag) ?? 0), parent.right - MIN_WIDTH_PX);
    } else {
      box = { x, y, width: 0, height: 0 };
      if (element.tag === 'BR') breakLine(parent.left);
    }
    element.layout = { box, clipped: box, style };
    frame.box = box;
    if (!size) frame.style = style;
    return frame;
  }

  function close({ element, style, box, left, right, isBlock, bottom }: Frame, parent: Frame): void {
    if (!style) return;
    if (isBlock) {
      breakLine(parent.left);
      y = Math.max(y, bottom);
      if (style.display === 'table-cell') parent.bottom = Math.max(parent.bottom, y);
    } else if (y === box.y) box.width = x - box.x;
    else [box.x, box.width] = [left, right - left];
    box.height = y + line - box.y;
    if (box.width <= 0 || box.height <= 0) elements[element].layout!.clipped = null;
  }

  function placeText(run: TextRun, frame: Frame): void {
    if (!frame.style || !/\S/.test(run.text)) return;
    const { fontSize } = frame.style;
    const box = placeInline(
      frame,
      Math.round((run.text.includes('\n') ? collapseSpaces(run.text) : run.text).length * fontSize * CHARACTER_WIDTH),
      Math.round(fontSize * LINE_HEIGHT),
    );
    run.layout = { box, clipped: box };
  }

  function unwindTo(element: number): Frame {
    while (stack.at(-1)!.element > element) close(stack.pop()!, stack.at(-1)!);
    return stack.at(-1)!;
  }

  for (let index = 0, next = 0; index <= elements.length; index++) {
    for (; texts[next]?.elementsBefore === index; next++) placeText(texts[next], unwindTo(texts[next].parent));
    if (index < elements.length) stack.push(open(index, unwindTo(elements[index].parent)));
  }
  unwindTo(-1);
  return y;
}

export function collapseSpaces(text: string): string {
  return text.replace(/[ \t\n\r\f]{2,}|[\t\n\r\f]/g, ' ');
}

function frameOf(element: number, box: Box, left: number, right: number): Frame {
  return { element, style: null, box, left, right, isBlock: true, nextCell: left, bottom: 0 };
}

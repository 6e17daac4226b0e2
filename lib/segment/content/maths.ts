// Formulas, as TeX. Pages give most of them twice: as MathML for screen readers, and drawn for the eye.
import { escapeUTF8 } from 'entities';
import { MathMLToLaTeX } from 'mathml-to-latex';
import type { PageNode } from '../node';
import { TEXT } from '../tags';
import { textIn, type PageTree } from '../tree';

export interface Formula {
  tex: string;
  /** Whether it stands on a line of its own. */
  isDisplayed: boolean;
}

const MATHS_NAME = /katex|mathjax|mjx|math|latex|equation/i;
const MOST_WRAPPERS = 5;
const MOST_NODES = 2000;

/** Each formula, under the outermost node that holds nothing else. */
export function formulasOf(tree: PageTree): Map<PageNode, Formula> {
  const formulas = new Map<PageNode, Formula>();
  for (const node of tree.nodes) {
    const isPicture = node.tag === 'IMG' && node.attributes.alt && isNamedForMaths(node);
    if (node.tag !== 'MATH' && !isPicture) continue;
    let top = node;
    for (let step = 0; step < MOST_WRAPPERS && top.parent && holdsOnly(top.parent, top); step++) top = top.parent;
    if (formulas.has(top)) continue;
    const tex = (isPicture ? node.attributes.alt! : texOf(tree, node)).replace(/\s+/g, ' ').trim();
    const isDisplayed = node.attributes.display === 'block' || /display/.test(top.names.text) || top.tag === 'DIV';
    formulas.set(top, { tex: tex.replace(/^\{\\(?:display|text)style (.*?) ?\}$/, '$1'), isDisplayed });
  }
  return formulas;
}

function isNamedForMaths(node: PageNode): boolean {
  return /(^|\s)(math|latex|tex|equation)(\s|$)/i.test(node.attributes.class ?? '');
}

function holdsOnly(wrapper: PageNode, formula: PageNode): boolean {
  const isDrawing = (other: PageNode): boolean =>
    other.attributes['aria-hidden'] === 'true' || other.tag === 'NOBR' || (other.chars === 0 && other.tag !== 'MATH');
  const isWrapper =
    MATHS_NAME.test(`${wrapper.tag} ${wrapper.names.text}`) && !/^(P|LI|TD|BODY|HTML)$/.test(wrapper.tag);
  return isWrapper && wrapper.children.every((child) => child === formula || isDrawing(child));
}

function texOf(tree: PageTree, math: PageNode): string {
  const nodes = tree.nodes.slice(math.order, math.end);
  // Snapshots before version 3 lack the encoding, which is nearly always TeX.
  const source = nodes.find(({ tag, attributes }) => tag === 'ANNOTATION' && /tex/i.test(attributes.encoding ?? 'tex'));
  if (source) return textIn(tree, source);
  try {
    if (nodes.length <= MOST_NODES) return MathMLToLaTeX.convert(mathMlOf(math));
  } catch {
    // The markup is not MathML after all, and its text is the best that there is.
  }
  return math.attributes.alttext ?? textIn(tree, math);
}

function mathMlOf({ tag, text, children }: PageNode): string {
  if (tag === TEXT) return escapeUTF8(text.trim());
  const name = /^[A-Z]+$/.test(tag) ? tag.toLowerCase() : 'mrow';
  return tag.startsWith('ANNOTATION') ? '' : `<${name}>${children.map(mathMlOf).join('')}</${name}>`;
}

// A page's links, controls, forms, pictures and main headings.
import { IN } from '@/lib/describe/look/context';
import { groupBy } from '@/lib/learn';
import { closest, type PageNode } from '@/lib/segment/node';
import { boxAround } from '@/lib/segment/region';
import { TEXT } from '@/lib/segment/tags';
import { isTrap } from '../crawl/links';
import { boxOf, excerptOf, type Reading } from './reading';
import type { Control, Form, Link, PageFacts, Picture, Placed } from './types';

const BUTTON_TYPES = /^(submit|button|image|reset)$/i;
const BUTTON_NAMES = /(?<![a-z])(btn|button|cta)(?![a-z])/i;
const PAGING = /(?<![a-z])(next|prev(ious)?|older|newer|pag(er|ing|ination))(?![a-z])/i;
const SEARCH = /search|suche|busca|recherche|query|^(q|s|keywords?)$/i;
const EMBEDS = /^(IFRAME|VIDEO|OBJECT|EMBED)$/;
const SMALLEST_PICTURE = { width: 140, height: 90 };

export function partsOf(
  page: Reading,
): Pick<PageFacts, 'headings' | 'links' | 'controls' | 'forms' | 'pictures' | 'sources'> {
  const elements = page.tree.nodes.filter(({ tag, element }) => tag !== TEXT && element >= 0);
  const formOf = (node: PageNode): PageNode | undefined => closest(node, 40, ({ tag }) => tag === 'FORM');
  const fields = elements.filter(
    ({ tag, attributes: { type = '' } }) =>
      /^(INPUT|SELECT|TEXTAREA)$/.test(tag) && type !== 'hidden' && !BUTTON_TYPES.test(type),
  );
  // Scripts also build forms with no such tag. A lone checkbox is a switch for a menu or a theme.
  const loose = (field: PageNode): boolean => !/^(checkbox|radio)$/.test(field.attributes.type ?? '');
  const forms = [
    ...groupBy(
      fields.filter((field) => formOf(field) ?? loose(field)),
      (field) => formOf(field) ?? page.isMain(field),
    ),
  ];
  const formIndexes = new Map(forms.map(([form], at) => [form, at]));
  return {
    headings: elements.filter(({ tag }) => tag === 'H1').flatMap((node) => headingOf(node, page)),
    links: elements
      .filter(({ tag, attributes }) => /^(A|AREA)$/.test(tag) && attributes.href !== undefined)
      .flatMap((node) => linkOf(node, page)),
    controls: elements
      .filter((node) => isControl(node, page))
      .map((node) => {
        const form = formOf(node);
        return controlOf(node, form, (form && formIndexes.get(form)) ?? -1, page);
      }),
    forms: forms.map(([form, own]) => formFrom(typeof form === 'boolean' ? undefined : form, own, page)),
    sources: page.snapshot.elements.flatMap(({ tag, attributes: { src, href, rel } }, element) => {
      const written = /^(SCRIPT|IFRAME)$/.test(tag) ? src : tag === 'LINK' && rel === 'stylesheet' ? href : undefined;
      return page.addressOf(written, { element }) || [];
    }),
    pictures: elements.flatMap((node) => picturesOf(node, page)),
  };
}

function labelOf(top: PageNode, { tree }: Reading): string {
  const inside = tree.nodes.slice(top.order, Math.min(top.end, top.order + 200));
  // A button may hold "Sold out" too, for a script to show.
  const runs = inside.filter(
    ({ tag, seen }) =>
      tag === TEXT && (seen || !inside.some((other) => other.tag === TEXT && other.seen && other.chars > 0)),
  );
  const named = inside
    .map(({ attributes }) => attributes.value || attributes['aria-label'] || attributes.alt)
    .find(Boolean);
  return excerptOf(runs.map(({ text }) => text).join(' '), 80) || excerptOf(named ?? '', 80);
}

function headingOf(node: PageNode, page: Reading): Placed[] {
  const text = labelOf(node, page);
  const isThere =
    page.visibilityOf(node) !== 'hidden' ||
    (node.style?.visibility === 'visible' && node.style.opacity > 0 && node.style.position === 'absolute');
  return text && isThere && !closest(node, 40, ({ tag }) => tag === 'IFRAME') ? [{ text, box: boxOf(node) }] : [];
}

function linkOf(node: PageNode, page: Reading): Link[] {
  const href = node.attributes.href!.trim();
  // A link within the page, or within another site's frame, says nothing of this site's addresses.
  if (/^#[^/!]/.test(href) || closest(node, 40, ({ tag }) => tag === 'IFRAME')) return [];
  if (isTrap(page.snapshot.elements, node.element)) return [];
  const text = labelOf(node, page);
  const main = page.isMain(node) && page.visibilityOf(node) !== 'hidden';
  const paging =
    main &&
    (/^\W*\d{1,3}\W*$/.test(text) ||
      (text.length < 25 && PAGING.test(text)) ||
      !!closest(node, 4, ({ names, attributes }) => PAGING.test(`${names.text} ${attributes.rel}`)));
  return [
    {
      text,
      box: boxOf(node),
      address: /^(#?$|javascript:)/i.test(href) ? '' : page.addressOf(href, node),
      main,
      paging,
    },
  ];
}

function isControl(node: PageNode, { look, inCarousel }: Reading): boolean {
  const { tag, attributes, names, element } = node;
  if (inCarousel(node)) return false;
  if (tag === 'BUTTON' || attributes.role === 'button') return true;
  if (tag === 'INPUT') return BUTTON_TYPES.test(attributes.type ?? '');
  return (
    tag === 'A' &&
    attributes.href !== undefined &&
    node.chars < 60 &&
    ((look.inside[element] & IN.button) > 0 || BUTTON_NAMES.test(names.text))
  );
}

function isDisabled(node: PageNode): boolean {
  const { attributes, style } = node;
  const isMarked = attributes['aria-disabled'] === 'true' || /(^|\s)(is-)?disabled(\s|$)/.test(attributes.class ?? '');
  const isOff = ({ tag, attributes: own }: PageNode): boolean =>
    own.disabled !== undefined && tag !== 'A' && tag !== 'DIV';
  return isMarked || style?.unclickable === true || !!closest(node, 8, isOff);
}

function stateOf(node: PageNode): Control['state'] {
  if (!node.seen || node.box.width <= 2 || node.box.height <= 2) return 'hidden';
  return isDisabled(node) ? 'disabled' : 'usable';
}

function controlOf(node: PageNode, form: PageNode | undefined, index: number, page: Reading): Control {
  const { tag, attributes } = node;
  const submits =
    form !== undefined && /^(BUTTON|INPUT)$/.test(tag) && /^(submit|image)$/i.test(attributes.type ?? 'submit');
  return {
    text: labelOf(node, page),
    box: boxOf(node),
    state: stateOf(node),
    address: page.addressOf(
      submits ? form.attributes.action : attributes.href?.replace(/^(#|javascript:).*/is, '') || undefined,
      node,
    ),
    form: index,
    submits,
    main: page.isMain(node),
    slot: page.slotOf(node),
  };
}

function formFrom(form: PageNode | undefined, fields: PageNode[], page: Reading): Form {
  const usable = fields.filter(
    (field) => stateOf(field) === 'usable' || (page.visibilityOf(field) === 'folded' && !isDisabled(field)),
  );
  const has = (pattern: RegExp): boolean =>
    fields.some(({ tag, attributes: { type, name, id, placeholder } }) =>
      [tag, type, name, id, placeholder].some((one) => one && pattern.test(one)),
    );
  const isSearch = has(SEARCH) || SEARCH.test(`${form?.names.text} ${form?.attributes.action}`);
  const kind = has(/^password$/i)
    ? 'sign-in form'
    : has(/^TEXTAREA$/)
      ? 'contact form'
      : has(/e-?mail/i)
        ? 'sign-up form'
        : isSearch
          ? 'search form'
          : 'form';
  const seen = fields.filter((field) => field.seen);
  return {
    kind,
    fields: fields.length,
    usable: usable.length,
    address: form ? page.addressOf(form.attributes.action, form) : '',
    main: fields.some(page.isMain),
    box: form ? boxOf(form) : seen.length > 0 ? boxOf({ seen: true, box: boxAround(seen) }) : null,
  };
}

function picturesOf(node: PageNode, page: Reading): Picture[] {
  const { tag, attributes, box, element, style, seen } = node;
  const isLarge = box.width >= SMALLEST_PICTURE.width && box.height >= SMALLEST_PICTURE.height;
  const own = { text: excerptOf(attributes.alt ?? '', 80), box: boxOf(node), main: isLarge && page.isMain(node) };
  const sources = page.snapshot.elements[element].pictures ?? [];
  const addressOf = (source: string): string =>
    /^(digest|blob):/.test(source) ? source : page.addressOf(source, node);
  if (tag === 'IMG') {
    // A broken picture with no size and no text has no box.
    const isLaidOut = style?.visibility === 'visible' && node.parent!.style?.opacity !== 0;
    if (!isLaidOut && page.visibilityOf(node) === 'hidden') return [];
    const source = sources[0] ?? attributes.src?.trim();
    const isPixel = seen && box.width <= 2 && box.height <= 2;
    const place = own.box ?? boxOf(node.parent!);
    return isPixel || (!source && !isLarge)
      ? []
      : [{ ...own, box: place, kind: 'picture', address: source ? addressOf(source) : '' }];
  }
  if (!seen) return [];
  if (tag === 'SVG' || tag === 'CANVAS')
    return isLarge ? [{ ...own, kind: 'drawing', address: sources[0] ?? tag }] : [];
  const embed: Picture[] =
    EMBEDS.test(tag) && isLarge
      ? [{ ...own, kind: 'embed', address: page.addressOf(attributes.src, node).split('?')[0] || tag }]
      : [];
  return [...embed, ...sources.map((source): Picture => ({ ...own, kind: 'background', address: addressOf(source) }))];
}

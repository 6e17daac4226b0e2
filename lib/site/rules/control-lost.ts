import { groupBy } from '@/lib/learn';
import { counted } from '@/lib/quantities';
import { bareAddress } from '../captures';
import { evidence, OLD_SNAPSHOT, quoted, type Change, type Problem, type Rule } from '../check/rule';
import type { Control } from '../facts';
import { keyOf } from '../facts/words';
import { lostForms } from './form-lost';

/** What a page is there for. A button may be worded anew within its kind. */
const PURPOSES = [
  /\b(add to|buy|order now|pre ?order|purchase|check ?out|kaufen|warenkorb|panier|acheter|comprar|carrito|carrello|acquista|winkelwagen|koszyka|sepete)\b|корзин|купить|购物车|購物車|购买|カート|購入/,
  /\b(book|reserve|tickets?|register|enrol+|apply|sign up|join|subscribe|get started|free trial|buchen|réserver|anmelden|reservar)\b/,
  /\b(donate|spenden|donar)\b/,
  /\b(download|herunterladen|télécharger|descargar)\b/,
  /\b(quote|contact|enquire|demo|cotizar|kontakt)\b/,
];
const LEAST_MENU_LINKS = 4;

export const controlLost: Rule = {
  severity: 'error',
  says: ['has lost a button', 'have lost a button'],
  advice: 'Visitors can no longer do what the page is for. Make the button show and work again.',
  ofChange(change) {
    const { old, now } = change;
    const [knewState, knowsState] = [old, now].map(({ facts }) => facts.version >= 5);
    const withForm = new Set(lostForms(old.facts, now.facts).map(({ form }) => old.facts.forms.indexOf(form)));
    const wanted = old.facts.controls.filter(
      (control) =>
        control.state === 'usable' && control.main && (!withForm.has(control.form) || purposeOf(control) === 0),
    );
    const problems = [...groupBy(wanted, ({ text }) => keyOf(text)).values()].flatMap(
      (same) => lossOf(same, change) ?? [],
    );
    // An older capture may have had it disabled too.
    const sure = problems.filter(({ after }) => knewState || after?.value !== 'disabled');
    return [
      ...sure,
      ...lostMenu(change),
      ...(wanted.length > 0 && (!knowsState || sure.length < problems.length) ? [OLD_SNAPSHOT] : []),
    ];
  },
};

function purposeOf({ text }: Pick<Control, 'text'>): number {
  const key = keyOf(text);
  return PURPOSES.findIndex((pattern) => pattern.test(key));
}

/** `same` are the older capture's buttons with one label. */
function lossOf(same: Control[], { old, now, content, follow }: Change): Problem | null {
  const [control] = same;
  const [key, purpose] = [keyOf(control.text), purposeOf(control)];
  const isVital = purpose >= 0 || (control.submits && old.facts.forms[control.form]?.kind !== 'search form');
  // A new theme has other buttons for sharing, copying and paging.
  if (
    !isVital &&
    (!key || content.rebuilt || old.facts.links.some(({ text, paging }) => paging && text === control.text))
  )
    return null;

  const twins = now.facts.controls.filter(
    ({ text, slot }) => keyOf(text) === key && (key !== '' || slot === control.slot),
  );
  // The cards of related products may have the same button as the page's own.
  const isOwn = (other: Control): boolean =>
    content.rebuilt || other.slot === control.slot || !same.some(({ slot }) => slot === other.slot);
  if (twins.some((twin) => twin.state === 'usable' && isOwn(twin))) return null;
  const known = new Set(old.facts.controls.filter(({ state }) => state === 'usable').map(({ text }) => keyOf(text)));
  const target = control.address && !control.submits ? bareAddress(follow(control.address)) : null;
  const succeeds = (other: Control): boolean =>
    !known.has(keyOf(other.text)) &&
    ((purpose >= 0 && purposeOf(other) === purpose) ||
      (purpose !== 0 && (other.slot === control.slot || (other.submits && control.submits))) ||
      (other.submits && other.slot === control.slot));
  if (now.facts.controls.some((other) => other.state === 'usable' && succeeds(other))) return null;
  const twin =
    twins.find(({ state }) => state !== 'usable') ??
    now.facts.controls.find(({ slot, state }) => slot === control.slot && state === 'disabled');
  const isLink = now.facts.links.some(
    ({ text, address, box, main }) =>
      box && (main || content.rebuilt) && address && (keyOf(text) === key || bareAddress(address) === target),
  );
  if (isLink && (!twin || content.rebuilt) && twins.every(({ state }) => state !== 'usable')) return null;
  // A button that only leads on goes with the teaser that it stood in.
  if (!isVital && !twin && control.address && content.main.lost > 2 * same.length + key.split(' ').length) return null;

  const state = twin?.state ?? 'gone';
  return {
    message: `Its button ${control.text ? `${quoted(control.text)} ` : ''}is ${state}.`,
    subject: key,
    severity: isVital ? 'error' : 'warning',
    before: evidence(control.text, control.box),
    after: evidence(twin && state, twin?.box),
  };
}

function lostMenu({ old, now }: Change): Problem[] {
  const menu = old.facts.links.filter(({ main, address, box }) => !main && box && address.startsWith('/'));
  const left = now.facts.links.filter(({ address }) => address.startsWith('/'));
  const isGone =
    menu.length >= LEAST_MENU_LINKS &&
    left.length <= old.facts.links.filter(({ main, address }) => main && address.startsWith('/')).length + 1 &&
    left.filter(({ main }) => !main).length <= 1;
  return isGone
    ? [{ message: 'Its menu is gone.', subject: 'menu', before: evidence(counted(menu.length, 'link'), menu[0].box) }]
    : [];
}

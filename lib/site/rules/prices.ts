// Pairs each price that a page had with the one that it has now.
import { groupBy } from '@/lib/learn';
import type { Change } from '../check/rule';
import type { Price } from '../facts';
import { keyOf } from '../facts/words';

const DOLLARS = /^(\$|USD|CAD|AUD|NZD|SGD|HKD|MXN|TWD|ARS|CLP)$/;

function isEqual(one: Price, other: Price): boolean {
  const currencies = [one.currency, other.currency];
  const isOneDollar = currencies.includes('$') && currencies.every((currency) => DOLLARS.test(currency));
  return one.amount === other.amount && (one.currency === other.currency || isOneDollar);
}

/** The prices that are no longer there, each with any that took its place. One that went with its item is left out. */
export function alteredPrices({ old, now, content }: Change): { was: Price; is?: Price }[] {
  const isOwn = ({ passage }: Price): boolean =>
    !content.rebuilt || !old.peers.isBoilerplate(old.facts.passages[passage]) || old.facts.passages[passage].kept;
  const shows =
    (page: Change['old']) =>
    ({ passage }: Price): boolean =>
      page.facts.passages[passage].visibility !== 'spare';
  const olds = old.facts.prices.filter((price) => isOwn(price) && shows(old)(price));
  if (olds.length === 0) return [];
  const rotates = old.facts.passages.some(({ visibility, main }) => main && visibility === 'spare');
  const news = now.facts.prices.filter((price) => rotates || shows(now)(price));
  const labelOf = ({ label }: Price): string => keyOf(label);
  const [oldByLabel, newByLabel] = [groupBy(old.facts.prices, labelOf), groupBy(news, labelOf)];
  const unclaimed = news.filter((price) => !oldByLabel.get(labelOf(price))?.some((other) => isEqual(price, other)));
  let text: string | undefined;
  const isStillNamed = ({ label }: Price): boolean =>
    (text ??= now.facts.passages
      .map((passage) => keyOf(passage.text.replace(/\p{Sc}|[\d.,]+/gu, ' ')))
      .join(' ')).includes(keyOf(label.replace(/\S*…$|\p{Sc}|[\d.,]+/gu, ' ')));

  return olds.flatMap((was) => {
    const namesakes = newByLabel.get(labelOf(was)) ?? [];
    if (namesakes.some((price) => isEqual(price, was))) return [];
    const successor = namesakes.find((price) => unclaimed.includes(price));
    if (successor) return { was, is: successor };
    if (unclaimed.some((price) => isEqual(price, was) && !oldByLabel.has(labelOf(price)))) return [];
    if (content.rebuilt && news.some((price) => isEqual(price, was))) return [];
    if (was.inItem) return isStillNamed(was) ? { was } : [];
    return { was, is: unclaimed.find((price) => !price.inItem && !oldByLabel.has(labelOf(price))) };
  });
}

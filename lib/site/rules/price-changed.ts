import { evidence, quoted, type Rule } from '../check/rule';
import { alteredPrices } from './prices';

export const priceChanged: Rule = {
  severity: 'warning',
  says: ['shows another price', 'show another price'],
  advice: 'A migration can lose a decimal point, a currency or a tax. Approve the prices that were meant to change.',
  ofChange: (change) =>
    alteredPrices(change).flatMap(({ was, is }) =>
      is?.amount
        ? {
            message: `The price${was.label && ` of ${quoted(was.label)}`} was ${was.text}, and is now ${is.text}.`,
            subject: `${was.label} ${is.text}`,
            before: evidence(was.text, was.box),
            after: evidence(is.text, is.box),
          }
        : [],
    ),
};

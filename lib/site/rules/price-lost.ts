import { evidence, quoted, type Rule } from '../check/rule';
import { alteredPrices } from './prices';

export const priceLost: Rule = {
  severity: 'error',
  says: ['has lost its price', 'have lost their price'],
  advice: 'Visitors cannot see what it costs, or see a price of nothing. Look at the template and the product data.',
  ofChange: (change) =>
    alteredPrices(change)
      .filter(({ was, is }) => was.amount > 0 && !is?.amount)
      .map(({ was, is }) => ({
        message: `The price ${was.text}${was.label && ` of ${quoted(was.label)}`} is ${is ? `now ${is.text}` : 'gone'}.`,
        subject: `${was.label} ${was.amount}`,
        before: evidence(was.text, was.box),
        after: evidence(is?.text, is?.box),
      })),
};

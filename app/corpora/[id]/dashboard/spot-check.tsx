import type { ReactNode } from 'react';
import { ApiButton } from '@/app/_ui/forms';
import { Link } from '@/app/_ui/link';
import { LocalTime } from '@/app/_ui/time';
import { counted, number, percent } from '@/lib/quantities';
import { SPOT_CHECK_PAGES, type Corpus, type SpotCheck } from '@/lib/schemas';
import { Headline } from './headline';

/** How good the guesses for this corpus's other pages are. */
export function TheRest({
  corpus,
  check,
  curates,
}: {
  corpus: Corpus;
  check: SpotCheck | null;
  curates: boolean;
}): ReactNode {
  const review = `/corpora/${corpus.id}/review?spotCheck=true`;
  const rest = corpus.unlabelled + corpus.accepted;
  if (check && check.checked < check.pages)
    return (
      <Headline
        text={`${number(check.checked)} of ${number(check.pages)} random guesses are checked.`}
        actions={
          curates && (
            <Link href={review} className="button primary">
              Go on checking
            </Link>
          )
        }
      >
        The estimate for the rest of this corpus comes when all are.
      </Headline>
    );
  const start = curates && rest > 0 && corpus.model.state !== 'lacking' && (
    <ApiButton path={`/corpora/${corpus.id}/spot-check`} body={{}} then={review}>
      Check {counted(Math.min(SPOT_CHECK_PAGES, rest), 'random guess', 'random guesses')}
    </ApiButton>
  );
  if (!check?.interval)
    return (
      start && (
        <Headline text={`How good are the guesses for the other ${counted(rest, 'page')}?`} actions={start}>
          Only a random sample can tell, since the pages that people label first are seldom typical.
        </Headline>
      )
    );
  const { right, checked, population, drawnAt, interval } = check;
  return (
    <Headline
      text={`On the rest of this corpus, ${percent(right / checked)} of the guesses are right (95% interval ${percent(interval[0])} to ${percent(interval[1])}).`}
      actions={start}
    >
      {number(right)} of {number(checked)} were right, drawn at random from {number(population)} on{' '}
      <LocalTime at={drawnAt} />. The model has since learned from them too.
    </Headline>
  );
}

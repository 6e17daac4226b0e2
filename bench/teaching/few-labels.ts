import { NONE, uncertaintyOf, type Example } from '@/lib/analyse';
import { groupBy, range, seededRandom, shuffled } from '@/lib/learn';
import { figure, printHeader, printRow } from '../genres/table';
import { shareOf, sitePages, testPages, trialsOf, type Folders, type Page, type Trial } from './pages';

const DRAWS = 50;
const CATEGORIES = 6;
const EACH = 8;
const CORRECTIONS = 50;
const COLUMNS = [
  'Best guess right',
  'Sure',
  'Right when sure',
  'Own pages turned away',
  'Others turned away',
  'Others unsure',
];

export async function ofTypes(folders: Folders): Promise<void> {
  const pages = await testPages(folders);
  printHeader('Labels each', ...COLUMNS);
  for (const each of [3, EACH])
    printRow(each, ...cellsOf(range(DRAWS).flatMap((seed) => onOtherSites(pages, CATEGORIES, each, seed))));
}

export async function acrossTypes(folders: Folders): Promise<void> {
  const pages = await testPages(folders);
  const byLanguage = pages.flatMap((page) => (page.language ? { ...page, label: page.language, also: '' } : []));
  const sections = sitePages(folders).flatMap((site) =>
    range(5).flatMap((seed) => {
      const training = drawn(site, CATEGORIES, EACH, seed);
      const rest = site.filter((page) => !training.includes(page));
      return training.length > EACH ? trialsOf(training, rest) : [];
    }),
  );
  printHeader('Categories', ...COLUMNS);
  printRow(
    'Six languages',
    ...cellsOf(range(DRAWS).flatMap((seed) => onOtherSites(byLanguage, CATEGORIES, EACH, seed))),
  );
  printRow('One site’s sections', ...cellsOf(sections));
}

/** Half of the other sites bring the corrections: wrong answers, and then the least sure. The rest are tested. */
export async function corrections(folders: Folders): Promise<void> {
  const pages = await testPages(folders);
  const rows = range(DRAWS / 2).map((seed) => {
    const training = drawn(pages, CATEGORIES, EACH, seed);
    const sites = shuffled([...groupBy(unseen(pages, training), ({ site }) => site).values()], seededRandom(seed));
    const [stream, test] = [0, 1].map((half) => sites.filter((_, at) => at % 2 === half).flat());
    const corrected = (isMade: (trial: Trial) => boolean): Trial[] => {
      const labelled: Example[] = [...training];
      for (let round = 0; round < 5; round++) {
        const waiting = stream.filter(({ id }) => labelled.every((one) => one.id !== id));
        const worth = ({ answer, truth, verdict }: Trial): number => Number(answer !== truth) + uncertaintyOf(verdict);
        const wrong = trialsOf(labelled, waiting)
          .filter(isMade)
          .sort((a, b) => worth(b) - worth(a));
        labelled.push(...wrong.slice(0, CORRECTIONS / 5).map(({ page, truth }) => ({ ...page, label: truth })));
      }
      added.push(labelled.length - training.length);
      return trialsOf(labelled, test);
    };
    const added = [0];
    return {
      trials: [trialsOf(training, test), corrected(({ truth }) => truth !== NONE), corrected(() => true)],
      added,
    };
  });
  printHeader('Corrections', 'Made, on average', ...COLUMNS);
  ['None', 'Of the categories’ own pages', 'Of all pages'].forEach((title, at) => {
    const made = rows.reduce((total, { added }) => total + added[at], 0) / rows.length;
    printRow(title, made.toFixed(0), ...cellsOf(rows.flatMap(({ trials }) => trials[at])));
  });
}

/** Random pages of random labels, among those that have enough pages to leave some for a test. */
export function drawn(pages: Page[], categories: number, each: number, seed: number): Page[] {
  const random = seededRandom(seed);
  const byLabel = [...groupBy(shuffled(pages, random), ({ label }) => label)];
  const large = byLabel.filter(([label, own]) => label !== 'other' && own.length >= 1.5 * EACH);
  return shuffled(large, random)
    .slice(0, categories)
    .flatMap(([, own]) => own.slice(0, each));
}

export function unseen(pages: Page[], training: Example[]): Page[] {
  const seen = new Set(training.map(({ site }) => site));
  return pages.filter(({ site }) => !seen.has(site));
}

function onOtherSites(pages: Page[], categories: number, each: number, seed: number): Trial[] {
  const training = drawn(pages, categories, each, seed);
  return trialsOf(training, unseen(pages, training));
}

function cellsOf(trials: Trial[]): string[] {
  const [own, others] = [trials.filter(({ truth }) => truth !== NONE), trials.filter(({ truth }) => truth === NONE)];
  const isRight = ({ truth, verdict }: Trial): boolean => verdict.label === truth;
  const isSure = ({ verdict }: Trial): boolean => verdict.unsure === null;
  const isTurnedAway = ({ answer }: Trial): boolean => answer === NONE;
  return [
    shareOf(own, isRight),
    shareOf(own, isSure),
    shareOf(own.filter(isSure), isRight),
    shareOf(own, isTurnedAway),
    shareOf(others, isTurnedAway),
    1 - shareOf(others, isSure),
  ].map((share) => figure(share));
}

import { listed } from '@/lib/quantities';
import { evidence, type Rule } from '../check/rule';

/** The kinds that search engines make something of. Types of one kind stand in for each other. */
const KINDS = [
  /Article$|Posting$/,
  /^(Product|ProductGroup|Book|Car|Vehicle)$/,
  /Offer$/,
  /^(AggregateRating|Review)$/,
  /Event$|^Festival$/,
  /Organization$|Business$|Store$|^(Corporation|NGO|Restaurant|Hotel|Dentist|CollegeOrUniversity)$/,
  /Application$|^VideoGame$/,
  ...'Recipe HowTo FAQPage QAPage JobPosting Course BreadcrumbList VideoObject Dataset Movie Service ProfilePage WebSite'
    .split(' ')
    .map((type) => new RegExp(`^${type}$`)),
];

export const structuredDataLost: Rule = {
  severity: 'warning',
  reads: 'head',
  says: ['has lost structured data', 'have lost structured data'],
  advice: 'Search results take prices, stars, dates and breadcrumbs from it. Restore the JSON-LD or the microdata.',
  ofChange({ old, now }) {
    const [was, is] = [old, now].map(({ facts }) => facts.head.structuredData);
    const isKept = (type: string): boolean => {
      const kind = KINDS.find((one) => one.test(type));
      return kind
        ? is.some((other) => kind.test(other))
        : is.length > 0 || KINDS.some((one) => was.some((other) => one.test(other)));
    };
    const lost = was.filter((type) => !isKept(type));
    if (lost.length === 0) return null;
    const why = now.facts.head.hasBrokenJson && !old.facts.head.hasBrokenJson ? ' Its JSON-LD is not valid JSON.' : '';
    const message = `It no longer declares ${listed(lost)}.${why}`;
    return { message, subject: lost.join(), before: evidence(was.join(', ')), after: evidence(is.join(', ')) };
  },
};

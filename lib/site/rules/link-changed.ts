import { readablePath, twinOrigins } from '@/lib/formats/urls';
import { groupBy } from '@/lib/learn';
import { bareAddress } from '../captures';
import { evidence, quoted, type Change, type Rule } from '../check/rule';
import type { Link } from '../facts';
import { isFile } from '../crawl/scope';
import { fileName } from './failures';

/** These parameters differ from visit to visit, or from site to site, while the link stays the same. */
const INCIDENTAL =
  /(?<=[?&])(v|ver|_|t|ts|ref|utm_\w+|[^=&]*(token|nonce|sig|session|expires|return|redirect)[^=&]*|[^=&]*(?==[\w-]{20,}(&|$)|=https?(:|%3A)))=[^&]*&?/gi;

export const linkChanged: Rule = {
  severity: 'warning',
  says: ['has a link that leads elsewhere', 'have links that lead elsewhere'],
  advice: 'The words are the same, and the target is not. See that the link leads where it should.',
  ofChange(change) {
    const { old, now } = change;
    const [olds, news] = [old, now].map(({ facts }) =>
      groupBy(
        facts.links.filter(({ main, paging, text }) => main && !paging && text),
        ({ text }) => text,
      ),
    );
    return [...olds].flatMap(([text, was]) => {
      const is = news.get(text) ?? [];
      if (was.length !== is.length || was.every(({ address }, at) => address === is[at].address)) return [];
      const lost = was.filter((link) => link.address && !is.some((other) => leadsAlike(link, other, change)));
      const gained = is.filter((link) => !was.some((other) => leadsAlike(other, link, change)));
      // Many links with one text, such as "Read more", change along with the items that they stand in.
      if (lost.length === 0 || gained.length === 0 || (was.length > 1 && change.content.main.added > 0)) return [];
      const [from, to] = [lost[0], gained[0]];
      if (now.site.targetOf(to.address)?.fault || old.site.targetOf(from.address)?.fault) return [];
      // The old address may well redirect there, but a crawl may not follow it.
      if (to.address.startsWith('/') && now.site.forbids?.(to.address) && !now.site.targetOf(from.address)) return [];
      return {
        message: `Its link ${quoted(text)} led to ${readablePath(from.address)}, and now leads ${to.address ? `to ${readablePath(to.address)}` : 'nowhere'}.`,
        subject: to.address,
        before: evidence(from.address, from.box),
        after: evidence(to.address, to.box),
      };
    });
  },
};

function leadsAlike(was: Link, is: Link, { old, now, follow }: Change): boolean {
  const origins = [old.site.origin, now.site.origin].flatMap((origin) => (origin ? twinOrigins(origin) : []));
  const [from, to] = [was, is].map(({ address }) => {
    const origin = origins.find((one) => address.startsWith(`${one}/`));
    return address.slice(origin?.length ?? 0);
  });
  const plain = (address: string): string => bareAddress(address.replace(INCIDENTAL, '').replace(/[?&]$/, ''));
  const ends = [to, now.site.targetOf(to)?.finalAddress ?? to].map(plain);
  if ([from, follow(from)].some((address) => ends.includes(plain(address)))) return true;
  // A relaunch moves uploads and pages to other folders, and the link follows.
  const nameOf = (address: string): string =>
    isFile(`http://site.invalid${address}`) ? fileName(address) : plain(address).split('/').at(-1)!;
  const isNamesake = /\p{L}/u.test(nameOf(to)) && nameOf(from) === nameOf(to);
  return to.startsWith('/') && isNamesake && now.site.targetOf(from)?.fault !== null;
}

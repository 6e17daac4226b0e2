import type { RuleName } from '@/lib/schemas';
import type { Rule } from '../check/rule';
import { canonicalChanged } from './canonical-changed';
import { contentLost } from './content-lost';
import { controlLost } from './control-lost';
import { covered } from './covered';
import { descriptionLost } from './description-lost';
import { formLost } from './form-lost';
import { gone } from './gone';
import { headingLost } from './heading-lost';
import { hreflangLost } from './hreflang-lost';
import { imageBroken } from './image-broken';
import { linkBroken } from './link-broken';
import { linkChanged } from './link-changed';
import { linkToStaging } from './link-to-staging';
import { movedWithoutRedirect } from './moved-without-redirect';
import { noindex } from './noindex';
import { overflow } from './overflow';
import { priceChanged } from './price-changed';
import { priceLost } from './price-lost';
import { recordsLost } from './records-lost';
import { redirectChain } from './redirect-chain';
import { redirectTemporary } from './redirect-temporary';
import { redirectToHome } from './redirect-to-home';
import { resourceBroken } from './resource-broken';
import { robotsForbidden } from './robots-forbidden';
import { structuredDataLost } from './structured-data-lost';
import { textUnreadable } from './text-unreadable';
import { titleLost } from './title-lost';
import { typeChanged } from './type-changed';

export const RULES: Record<RuleName, Rule> = {
  gone,
  'moved-without-redirect': movedWithoutRedirect,
  'redirect-to-home': redirectToHome,
  'robots-forbidden': robotsForbidden,
  noindex,
  'type-changed': typeChanged,
  'content-lost': contentLost,
  'records-lost': recordsLost,
  'price-lost': priceLost,
  'control-lost': controlLost,
  'form-lost': formLost,
  covered,
  'text-unreadable': textUnreadable,
  'resource-broken': resourceBroken,
  'image-broken': imageBroken,
  'link-to-staging': linkToStaging,
  'link-broken': linkBroken,
  'title-lost': titleLost,
  'canonical-changed': canonicalChanged,
  'price-changed': priceChanged,
  overflow,
  'link-changed': linkChanged,
  'redirect-temporary': redirectTemporary,
  'redirect-chain': redirectChain,
  'heading-lost': headingLost,
  'description-lost': descriptionLost,
  'structured-data-lost': structuredDataLost,
  'hreflang-lost': hreflangLost,
};

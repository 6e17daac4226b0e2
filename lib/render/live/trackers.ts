import thirdPartyWeb from 'third-party-web/nostats-subset.js';

/**
 * Services that only measure visitors, by their names in third-party-web, which keeps up with their hosts. Its whole
 * `analytics` category will not do, since that also holds reviews, site search and sign-in forms.
 */
export const TRACKERS = new Set([
  'Amplitude Mobile Analytics',
  'Baidu Analytics',
  'Chartbeat',
  'Clarity',
  'ContentSquare',
  'Crazy Egg',
  'FullStory',
  'Google Analytics',
  'Heap',
  'Hotjar',
  'Inspectlet',
  'Lucky Orange',
  'Matomo',
  'Mixpanel',
  'Mouseflow',
  'mPulse',
  'New Relic',
  'Parse.ly',
  'Smartlook',
  'StatCounter',
  'WordPress Site Stats',
  'Yandex Metrica',
]);

/** On a tracker's own site, its scripts may well build the page. */
export function isTracker(scriptUrl: string, pageUrl: string): boolean {
  const name = thirdPartyWeb.getEntity(scriptUrl)?.name;
  return name !== undefined && TRACKERS.has(name) && thirdPartyWeb.getEntity(pageUrl)?.name !== name;
}

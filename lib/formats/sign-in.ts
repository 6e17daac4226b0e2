// Notices that a site shows a sign-in page in place of the page that was asked for.
import { leadsElsewhere } from './redirects';

export interface Landing {
  /** Null for a saved page, which no site was asked for. */
  url: string | null;
  finalUrl: string | null;
  pageType: string | null;
  pageTypeUnsure: boolean | null;
}

/** A `redirect` to a sign-in page, or `any` sign: also a sign-in form at the page's own address. */
export type SignInSign = 'redirect' | 'any';

const SIGN_IN_ADDRESS =
  /(^|[^a-z])(log[-_]?[io]n|sign[-_]?[io]n|userlogin|sso|saml2?|oauth2?|authorize|auth|anmelden|connexion)([^a-z]|$)/i;

/** Whether a live page turned out to be a sign-in page at another address. */
export function leadsToSignIn({ url, finalUrl, pageType }: Omit<Landing, 'pageTypeUnsure'>): boolean {
  return pageType === 'login' && !!url && !!finalUrl && leadsElsewhere(url, finalUrl);
}

/** False where a sign-in page is what was asked for. */
export function landedOnSignIn({ url, finalUrl, pageType, pageTypeUnsure }: Landing, sign: SignInSign): boolean {
  if (!url || isSignInAddress(url)) return false;
  if (finalUrl && leadsElsewhere(url, finalUrl)) return pageType === 'login' || isSignInAddress(finalUrl);
  return sign === 'any' && pageType === 'login' && !pageTypeUnsure;
}

/** Whether the site still knows the visitor. One who is turned away gets a new, empty session, which must not be kept. */
export function staysSignedIn(url: string, finalUrl: string, httpStatus: number | undefined): boolean {
  return httpStatus !== 401 && (!isSignInAddress(finalUrl) || isSignInAddress(url));
}

export function isSignInAddress(url: string): boolean {
  const { hostname, pathname, searchParams } = new URL(url);
  const values = [...searchParams.values()].filter((value) => !value.includes('/'));
  return SIGN_IN_ADDRESS.test([pathname, hostname.split('.')[0], ...values].join(' '));
}

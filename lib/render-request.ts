// How one page is to be rendered. A request is stored on its capture, and handed whole to the renderer.
import { z } from 'zod';
import { VIEWPORT } from '@/lib/snapshot/types';

const LANGUAGES = /^[a-z]{2,3}(-[a-z\d]{2,8})*(, ?[a-z]{2,3}(-[a-z\d]{2,8})*)*$/i;

export const DEVICES = ['desktop', 'mobile'] as const;
export const Device = z.enum(DEVICES);
export type Device = z.infer<typeof Device>;

/** In CSS pixels. */
export const SCREENS = { desktop: VIEWPORT, mobile: { width: 390, height: 844 } };

export const RENDER_MODES = ['always', 'auto', 'never'] as const;
export const RenderMode = z.enum(RENDER_MODES);
export type RenderMode = z.infer<typeof RenderMode>;

export const CrawlRendering = z
  .enum(['always', 'sample', 'never'])
  .describe(
    '`sample` reads every page’s markup, and renders a few of each template, and all whose markup is not enough. The default is `always`.',
  );
export type CrawlRendering = z.infer<typeof CrawlRendering>;

/** Options that change what a site sends. Captures that differ in one are never taken for duplicates. */
const Variant = z.object({
  language: z
    .string()
    .max(200)
    .regex(LANGUAGES, 'must be a language code such as de or en-GB, or several with commas')
    .optional()
    .describe('The language to ask the site for.'),
  userAgent: z
    .string()
    .max(1000)
    .regex(/^[ -~]+$/, 'must be one line of ASCII text')
    .optional()
    .describe('The user agent to send.'),
  device: Device.optional().describe('The screen to render for. The default is `desktop`.'),
});

/** What a user may choose, through the API or a setting of the same name. The worker's settings fill the gaps. */
export const RenderChoices = Variant.extend({
  timeoutSecs: z.int().min(1).max(600).optional().describe('The time limit for one page, in seconds.'),
});
export type RenderChoices = z.infer<typeof RenderChoices>;

export const RenderRequest = RenderChoices.extend({
  /** Fail with `robots` where the site's robots.txt forbids the URL. */
  honourRobots: z.boolean().optional(),
  /** Accept a page that would be `blocked`, `http-error` or `blank`. */
  keepAnyway: z.boolean().optional(),
  /** Skip the screenshot and thumbnail. */
  noPictures: z.boolean().optional(),
  /** Its text is wanted, so it is measured under `WHOLE_PAGE_LIMITS`. */
  wholePage: z.boolean().optional(),
  /** The access that came with the request. The secrets themselves are never stored in one. */
  accessId: z.string().optional(),
  /** The access that was made of a password in the URL. It is sent together with any other. */
  passwordId: z.string().optional(),
  /** Use the access that is saved for the page's origin. Only a curator's requests have this. */
  savedAccess: z.boolean().optional(),
  /** For a crawl: follow no redirect that leaves this URL's site, submits a form, signs out or changes something. */
  stayOn: z.string().optional(),
  /** Whether the markup alone may do. Once the page is handed to the browser, this is gone. */
  render: RenderMode.optional(),
  /** In a run that renders a sample: a `candidate` is read from its markup if that can be, and one that is `chosen` is rendered too. */
  sample: z.enum(['candidate', 'chosen']).optional(),
});
export type RenderRequest = z.infer<typeof RenderRequest>;

/** The choices that are set among other values, such as the settings or an import's options. */
export function choicesIn(values: RenderChoices): RenderChoices {
  const chosen = RenderChoices.keyof().options.flatMap((name) =>
    values[name] === undefined ? [] : [[name, values[name]]],
  );
  return Object.fromEntries(chosen) as RenderChoices;
}

/** Equal for two requests that a site would answer alike, and empty for the defaults. */
export function variantOf(request: RenderRequest): string {
  const values = { ...request, device: request.device === 'desktop' ? undefined : request.device };
  const chosen: unknown[] = Variant.keyof().options.flatMap((name) => (values[name] ? [[name, values[name]]] : []));
  if (request.accessId) chosen.push('signed in');
  return chosen.length > 0 ? JSON.stringify(chosen) : '';
}

/** The device of a stored request. */
export function deviceOf(request: unknown): Device {
  return RenderRequest.parse(request).device ?? 'desktop';
}

/** What a run asks of each page at first. */
export function requestFor(rendering: CrawlRendering): Pick<RenderRequest, 'render' | 'sample'> {
  return { always: {}, sample: { render: 'auto', sample: 'candidate' } as const, never: { render: 'never' } as const }[
    rendering
  ];
}

export function triesMarkup({ render = 'always' }: { render?: RenderMode }): boolean {
  return render !== 'always';
}

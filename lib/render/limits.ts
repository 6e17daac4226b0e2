export const RENDER_LIMITS = {
  /** For one page, from navigation to screenshot, unless the renderer is given another. */
  timeoutSecs: 45,
  /** A page that is still changing after this long is measured as it stands. */
  settleSecs: 8,
  redirects: 20,
  documentBytes: 50 * 2 ** 20,
  /** All that one page may download. */
  transferBytes: 200 * 2 ** 20,
  scriptHeapMiB: 512,
  elements: 60_000,
  widthPx: 4096,
  heightPx: 60_000,
  /** Where a page that grows whenever it is scrolled is cut. */
  endlessHeightPx: 12_000,
  screenshotHeightPx: 6144,
  pagesPerBrowser: 150,
} as const;

export const RENDER_LIMITS = {
  /** For one page, from navigation to screenshot, unless the renderer is given another. */
  timeoutSecs: 45,
  /** A page that is still changing after this long is measured as it stands. */
  settleSecs: 8,
  /** The same, for a page that shows only a spinner and is still fetching. */
  spinnerSecs: 20,
  /** How long requests are waited for while the layout stands still. */
  patienceSecs: 2.5,
  /** When a script that holds the page up is given up, if its host is another and has answered nothing. */
  stallSecs: 4,
  scrollSecs: 15,
  /** How long a page may leave the browser unable to answer. */
  busySecs: 15,
  launchSecs: 30,
  redirects: 20,
  documentBytes: 50 * 2 ** 20,
  /** All that one page may download. */
  transferBytes: 200 * 2 ** 20,
  scriptHeapMiB: 512,
  pageMemoryMiB: 2048,
  elements: 60_000,
  widthPx: 4096,
  heightPx: 60_000,
  /** Where a page that grows whenever it is scrolled is cut. */
  endlessHeightPx: 12_000,
  screenshotHeightPx: 6144,
  /** Screens show a screenshot up to 989 px wide. */
  screenshotWidthPx: 1024,
  /** A page up to this height has bytes to spare, so its screenshot is as wide as the viewport, for dense displays. */
  shortPagePx: 1536,
  screenshotQuality: 60,
  /** At that quality, most pages over this height would have to be encoded again to fit. */
  tallPagePx: 3800,
  tallPageQuality: 32,
  /** Galleries show a thumbnail 200 to 300 px wide. */
  thumbnailWidthPx: 480,
  /** Screenshot and thumbnail together. Of 250 kB for a page, this leaves 60 kB for its snapshot and descriptors. */
  picturesBytes: 190_000,
  pagesPerBrowser: 150,
};

/** For a page whose text is wanted, which may be a whole book or standard. */
export const WHOLE_PAGE_LIMITS = { elements: 600_000, heightPx: 8_000_000 };

export type RenderLimits = typeof RENDER_LIMITS;

export interface PictureStates {
  /** The browser is done with these, and has nothing to show. */
  undecoded: string[];
  unloaded: string[];
}

/** Runs in the page. */
export function pictureStates(): PictureStates {
  const urlsOf = (test: (image: HTMLImageElement) => boolean): string[] => {
    const urls = [...document.images].filter(test).map(({ currentSrc, src }) => (currentSrc || src).split('#')[0]);
    return [...new Set(urls)].filter((url) => url.startsWith('http'));
  };
  return {
    undecoded: urlsOf(({ complete, naturalWidth, currentSrc }) => complete && naturalWidth === 0 && currentSrc !== ''),
    unloaded: urlsOf(({ complete, loading }) => !complete && loading === 'lazy'),
  };
}

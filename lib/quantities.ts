export function percent(share: number, digits: number = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

/** No model is ever certain, so a probability is never rounded up to 100%. */
export function likelihood(probability: number): string {
  return probability > 0.99 ? '>99%' : percent(probability);
}

export function number(count: number): string {
  return count.toLocaleString('en');
}

export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function duration(secs: number): string {
  if (secs < 90) return `${Math.max(1, Math.round(secs))} s`;
  if (secs < 90 * 60) return `${Math.round(secs / 60)} min`;
  return secs < 48 * 3600 ? `${(secs / 3600).toFixed(1)} h` : `${(secs / 86_400).toFixed(1)} days`;
}

export function bytes(count: number): string {
  if (count < 1e6) return `${Math.ceil(count / 1e3)} kB`;
  return count < 1e9 ? `${(count / 1e6).toFixed(1)} MB` : `${(count / 1e9).toFixed(1)} GB`;
}

/** Made on first use, since that takes long. */
let lists: Intl.ListFormat | undefined;

/** As in `a, b and c`. */
export function listed(items: Iterable<string>): string {
  return (lists ??= new Intl.ListFormat('en-GB')).format(items);
}

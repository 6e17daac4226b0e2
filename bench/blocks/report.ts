export const FOLDS = 5;

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The mean, and half the width of its 95% interval. */
export function withMargin(values: number[]): string {
  const centre = mean(values);
  const variance = mean(values.map((value) => (value - centre) ** 2));
  return `${centre.toFixed(3)} ± ${(1.96 * Math.sqrt(variance / (values.length - 1))).toFixed(3)}`;
}

export function printTable(head: string[], rows: (string | number)[][]): void {
  for (const cells of [head, head.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

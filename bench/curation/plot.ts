import { range } from '@/lib/learn';

export interface Panel {
  title: string;
  budgets: number[];
  /** Accuracy at each budget, by the name of the order. */
  curves: Record<string, number[]>;
}

const PANEL = { width: 420, height: 300 };
const AREA = { left: 50, right: 350, top: 40, bottom: 250 };
const LINES = ['stroke="#2563eb"', 'stroke="#6b7280" stroke-dasharray="5 4"'];

export function plot(panels: Panel[]): string {
  const size = `viewBox="0 0 ${PANEL.width * panels.length} ${PANEL.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#111827">`,
    '<title>Accuracy against labels spent</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...panels.flatMap((panel, at) => [`<g transform="translate(${at * PANEL.width})">`, ...draw(panel), '</g>']),
    '</svg>\n',
  ].join('\n');
}

function draw({ title, budgets, curves }: Panel): string[] {
  const accuracies = Object.values(curves).flat();
  const [low, high] = [Math.floor(10 * Math.min(...accuracies)), Math.ceil(10 * Math.max(...accuracies))];
  const x = (budget: number): number => Math.round(AREA.left + ((AREA.right - AREA.left) * budget) / budgets.at(-1)!);
  const y = (share: number): number =>
    Math.round(AREA.bottom - ((AREA.bottom - AREA.top) * (10 * share - low)) / (high - low));
  const text = (words: string | number, atX: number, atY: number, anchor: string): string =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}">${words}</text>`;
  const levels = range(high - low + 1).map((step) => (low + step) / 10);
  const ticks = range(6).map((step) => (step * budgets.at(-1)!) / 5);
  return [
    text(`${title}: accuracy on unseen sites`, AREA.left, 22, 'start'),
    text('Labels spent', (AREA.left + AREA.right) / 2, AREA.bottom + 38, 'middle'),
    ...levels.map((level) => `<path d="M${AREA.left} ${y(level)}H${AREA.right}" stroke="#e5e7eb"/>`),
    ...levels.map((level) => text(`${Math.round(100 * level)}%`, AREA.left - 6, y(level) + 4, 'end')),
    ...ticks.map((tick) => text(tick, x(tick), AREA.bottom + 18, 'middle')),
    ...Object.entries(curves).flatMap(([name, curve], at) => [
      `<polyline points="${curve.map((share, step) => `${x(budgets[step])},${y(share)}`).join(' ')}" fill="none" stroke-width="2" ${LINES[at]}/>`,
      text(name, AREA.right + 6, y(curve.at(-1)!) + 8 * at, 'start'),
    ]),
  ];
}

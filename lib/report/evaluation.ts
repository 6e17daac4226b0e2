import type { TurningAway } from '@/lib/analyse/types';
import { counted, percent } from '@/lib/quantities';

export function turningAwayOf({ turnedAway, pages, from, wronglyTurnedAway }: TurningAway): string {
  const own = `${percent(wronglyTurnedAway)} of the categories’ own pages`;
  if (turnedAway === null) return `It turns away ${own}. Label pages “None of these” to see how many of those it does.`;
  const which = from === 'labels' ? 'of no category' : 'whose category was left out of training';
  return `It turns away ${percent(turnedAway)} of ${counted(pages, 'page')} ${which}, and ${own}.`;
}

import type { Note } from '@/lib/snapshot';
import type { Visit } from '../job';
import type { ExchangeLog } from './exchange';
import type { Navigation } from './navigation';
import type { Traffic } from './traffic';

export interface LivePage extends Visit {
  navigation: Navigation;
  traffic: Traffic;
  exchange: ExchangeLog;
  notes: Set<Note>;
  /** URLs that held the page up, and are no longer asked for. */
  blocked: string[];
  /** When waiting must end, to leave time for measuring. */
  measureBy: number;
  /** When style sheets that have not come are given up. */
  stylesBy: number;
}

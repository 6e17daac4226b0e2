import { mainContent } from '@/lib/segment';
import type { Content, ContentChoices } from '@/lib/segment';
import type { Snapshot } from '@/lib/snapshot';
import { describePage } from './descriptors';
import { STARTER_GENRES } from './genres';
import { classify } from './model';
import { starterModel } from './starter';

export interface ContentOptions extends ContentChoices {
  /** One of the starter model's genres. With any other name, or none, the starter model predicts it. */
  genre?: string;
}

export function extractContent(snapshot: Snapshot, { genre, ...choices }: ContentOptions = {}): Content {
  const known = STARTER_GENRES.find(({ name }) => name === genre?.toLowerCase());
  return mainContent(snapshot, known?.name ?? genreOf(snapshot), choices);
}

function genreOf(snapshot: Snapshot): string {
  const model = starterModel();
  return classify(model, describePage(snapshot, model.keys)).label;
}

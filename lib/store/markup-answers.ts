// How answers from markup are stored. They have no snapshot, so many go in one statement.
import { PAGE_TYPE_MODEL_IDS } from '@/lib/analyse';
import { jsonText, type Db, type Prisma, type Rows } from '@/lib/db';
import type { MarkupEnding } from '@/lib/schemas';
import { takeArrivals } from './end-capture';
import { storedOutcome } from './outcomes';
import { pageTypeColumns } from './page-types';

type Ended = Pick<Rows.Capture, 'id' | 'url' | 'source' | 'date'>;

/** The columns that end a capture. Every ending has all of them, so that they can share a statement. */
export function endingColumns(
  { url, source, date }: Omit<Ended, 'id'>,
  { outcome, message, finalUrl, httpStatus, title, notes, pageType }: MarkupEnding,
): Partial<Prisma.CaptureCreateManyInput> {
  const typed = pageType && pageTypeColumns({ url, source, finalUrl, notes }, pageType, PAGE_TYPE_MODEL_IDS.markup);
  const now = new Date();
  const ending = { stage: 'ended', outcome: storedOutcome(outcome), finishedAt: now } as const;
  return { ...ending, message, finalUrl, httpStatus, title, date: date ?? (pageType && now), notes, ...typed };
}

/** The captures are of one list, or of none. Of two runs of one job, only the first ends each. */
export async function storeEndings(
  db: Db,
  importId: string | null,
  endings: { capture: Ended; ending: MarkupEnding; keepsSource: boolean }[],
): Promise<void> {
  if (endings.length === 0) return;
  const ids = endings.map(({ capture }) => capture.id);
  const captures = endings.map(({ capture, ending, keepsSource }) => ({
    id: capture.id,
    source: keepsSource || !ending.answer ? capture.source : null,
    ...endingColumns(capture, ending),
  }));
  await db.$transaction(async (tx) => {
    const first = importId && (await takeArrivals(tx, importId, endings.length));
    const answers = endings.map(({ ending: { answer } }, at) => ({
      id: ids[at],
      answer,
      arrival: first && first + at,
    }));
    await tx.$executeRaw`
      WITH ended AS (
        UPDATE "Capture" AS capture
        SET (stage, outcome, message, "finalUrl", "httpStatus", title, date, source, notes, "finishedAt", "pageType",
             "pageTypeConfidence", "pageTypeUnsure", "pageTypeProbabilities", "pageTypeModel")
          = (g.stage, g.outcome, g.message, g."finalUrl", g."httpStatus", g.title, g.date, g.source, g.notes, g."finishedAt",
             g."pageType", g."pageTypeConfidence", g."pageTypeUnsure", g."pageTypeProbabilities", g."pageTypeModel")
        FROM json_populate_recordset(NULL::"Capture", ${jsonText(captures)}::json) AS g
        WHERE capture.id = ANY(${ids}::text[]) AND capture.id = g.id AND capture."finishedAt" IS NULL
        RETURNING capture.id)
      UPDATE "Prediction" AS prediction SET answer = g.answer, arrival = g.arrival
      FROM json_populate_recordset(NULL::"Prediction", ${jsonText(answers)}::json) AS g
      WHERE prediction.id = ANY(ARRAY(SELECT id FROM ended)) AND prediction.id = g.id`;
  });
}

/** The first items. Stopping early closes the source. */
export async function take<T>(items: AsyncIterable<T>, count: number): Promise<T[]> {
  const taken: T[] = [];
  for await (const item of items) if (taken.push(item) >= count) break;
  return taken;
}

/** How many rows from the top decide what the columns are. */
export const HEAD_ROWS = 500;

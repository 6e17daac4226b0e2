/**
 * Maps items with up to `most` under way or waiting to be taken. Results come in the items' order, or else as they are
 * ready, and never wait for a slow source.
 */
export async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item>,
  map: (item: Item) => Promise<Result>,
  most: number,
  unordered = false,
): AsyncGenerator<Result> {
  const waiting: Promise<Result>[] = [];
  let [open, isOver, isLeft] = [0, false, false];
  let [wakeReader, wakeTaker] = [(): void => {}, (): void => {}];
  const offer = (result: Promise<Result>): void => (waiting.push(result), wakeTaker());

  const reading = (async () => {
    for await (const item of items) {
      const result = map(item);
      open++;
      const settled = result.catch(() => undefined);
      if (unordered) void settled.then(() => offer(result));
      else offer(result);
      if (open >= most && !isLeft) await new Promise<void>((wake) => (wakeReader = wake));
      if (isLeft) break;
    }
  })().finally(() => ((isOver = true), wakeTaker()));
  reading.catch(() => undefined);

  try {
    while (!isOver || open > 0) {
      if (waiting.length === 0) await new Promise<void>((wake) => (wakeTaker = wake));
      if (waiting.length === 0) continue;
      yield await waiting.shift()!;
      open--;
      wakeReader();
    }
    await reading;
  } finally {
    isLeft = true;
    wakeReader();
  }
}

// Lines as a Parquet file, with lists and structs where the JSON has arrays and objects.
import { fileWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';

/** A list is written `[Column]`. `chances` is a map from names to numbers. Any value may be null or missing. */
export type Column = 'text' | 'number' | 'count' | 'flag' | 'chances' | [Column] | Columns;
export interface Columns {
  [name: string]: Column;
}

/** Of JSON. Only one row group is in memory at a time. */
const GROUP_BYTES = 16 * 2 ** 20;

const LEAVES = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  number: { type: 'DOUBLE' },
  count: { type: 'INT32' },
  flag: { type: 'BOOLEAN' },
} as const;

/** Each row comes with its size. */
export async function writeParquet(
  file: string,
  columns: Columns,
  rows: AsyncIterable<[object, number]>,
): Promise<void> {
  const [root, ...fields] = schemaOf('root', columns);
  const writer = new ParquetWriter({
    writer: fileWriter(file),
    schema: [{ ...root, repetition_type: undefined }, ...fields],
  });
  let [group, bytes]: [Record<string, unknown>[], number] = [[], 0];
  const flush = async (): Promise<void> => {
    const columnData = Object.keys(columns).map((name) => ({ name, data: group.map((row) => row[name] ?? null) }));
    if (group.length > 0) await writer.write({ columnData, rowGroupSize: group.length });
    [group, bytes] = [[], 0];
  };
  for await (const [row, size] of rows) {
    group.push(row as Record<string, unknown>);
    if ((bytes += size) >= GROUP_BYTES) await flush();
  }
  await flush();
  await writer.finish();
}

function schemaOf(name: string, column: Column): SchemaElement[] {
  const own = { name, repetition_type: 'OPTIONAL' } as const;
  if (column === 'chances')
    return [
      { ...own, converted_type: 'MAP', num_children: 1 },
      { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
      { name: 'key', repetition_type: 'REQUIRED', ...LEAVES.text },
      ...schemaOf('value', 'number'),
    ];
  if (typeof column === 'string') return [{ ...own, ...LEAVES[column] }];
  if (Array.isArray(column))
    return [
      { ...own, converted_type: 'LIST', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      ...schemaOf('element', column[0]),
    ];
  const fields = Object.entries(column);
  return [{ ...own, num_children: fields.length }, ...fields.flatMap(([field, inner]) => schemaOf(field, inner))];
}

// Where a command's lines go: to standard output, or to a file that an interrupted run goes on with.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '@/lib/errors';
import { counted } from '@/lib/quantities';
import type { Note } from '@/lib/snapshot/outcome';
import type { Columns } from './parquet';
import { note, print, SOME_FAILED, type Printing } from './output';

/** The notes of a page that is past a limit. */
export const CUTS: Note[] = ['height-cut', 'nodes-cut'];

export interface ResultLine {
  input: string;
  outcome: string;
  notes?: Note[];
  /** Given where lines come in any order. */
  position?: number;
}

export interface Results {
  /** Whether an earlier run has answered the input at this position, counted from 1. */
  has(position: number, input: string): boolean;
  add(line: ResultLine, forPeople: () => string[]): Promise<void>;
  finish(): Promise<void>;
}

export interface OutputFlags extends Printing {
  output?: string;
  unordered?: boolean;
}

export interface Run {
  /** Equal for runs that would write the same lines. Without one, nothing is resumed. */
  identity?: unknown;
  /** The files that are read. */
  sources: string[];
  /** Missing for lines that do not fit a table. */
  columns?: Columns;
}

export async function openResults(flags: OutputFlags, run: Run): Promise<Results> {
  if (flags.output !== undefined) return ResultFile.open(flags.output, run);
  return {
    has: () => false,
    add: (line, forPeople) => (noteOutcome(line), print(flags, line, forPeople)),
    finish: async () => {},
  };
}

export function noteOutcome(line: ResultLine): void {
  // Content or records that end early must not pass for the whole.
  const isCut = 'records' in line && line.notes?.some((name) => CUTS.includes(name));
  if (line.outcome !== 'ok' || isCut) process.exitCode = SOME_FAILED;
}

/** Lines gather in a folder beside the file, which appears only when it is whole. */
class ResultFile implements Results {
  /** An earlier run answered every position up to `doneUpTo`, and those in `doneAfter`. */
  private doneUpTo = 0;
  private readonly doneAfter = new Set<number>();
  /** Of the earlier run's last line. */
  private last: { position: number; input: string } | undefined;
  private readonly counts = { lines: 0, failed: 0 };
  private readonly lines: string;
  private descriptor!: number;

  private constructor(
    private readonly file: string,
    private readonly folder: string,
    private readonly columns: Columns | undefined,
  ) {
    this.lines = path.join(folder, 'lines.jsonl');
  }

  static async open(file: string, { identity, sources, columns }: Run): Promise<ResultFile> {
    const isParquet = /\.parquet$/i.test(file);
    if (isParquet ? !columns : !/\.(jsonl|ndjson)$/i.test(file))
      throw new UserError('invalid', `The name after --output must end in .jsonl${columns ? ' or .parquet' : ''}.`);
    const target = path.resolve(file);
    if (sources.some((source) => source === target))
      throw new UserError('invalid', `${file} is an input, so it cannot be the output too.`);
    if (!fs.existsSync(path.dirname(target)))
      throw new UserError('not-found', `There is no folder at ${path.dirname(file)}.`);
    if (fs.statSync(target, { throwIfNoEntry: false })?.isDirectory())
      throw new UserError('invalid', `${file} is a folder.`);

    const results = new ResultFile(file, `${file}.partial`, isParquet ? columns : undefined);
    const digest = identity === undefined ? '' : createHash('sha256').update(JSON.stringify(identity)).digest('hex');
    await results.claim(digest);
    return results;
  }

  has(position: number, input: string): boolean {
    if (position === this.last?.position && input !== this.last.input)
      throw new UserError(
        'conflict',
        `The inputs have changed since the unfinished run. Delete ${this.folder} to start again.`,
      );
    return position <= this.doneUpTo || this.doneAfter.delete(position);
  }

  async add(line: ResultLine): Promise<void> {
    fs.writeFileSync(this.descriptor, `${JSON.stringify(line)}\n`);
    this.count(line);
  }

  async finish(): Promise<void> {
    fs.closeSync(this.descriptor);
    const whole = this.columns ? path.join(this.folder, 'table.parquet') : this.lines;
    if (this.columns) await (await import('./parquet')).writeParquet(whole, this.columns, this.stored());
    fs.renameSync(whole, this.file);
    fs.rmSync(this.folder, { recursive: true });
    const { lines, failed } = this.counts;
    note(`Wrote ${counted(lines, 'line')} to ${this.file}${failed > 0 ? `, with ${counted(failed, 'failure')}` : ''}.`);
  }

  private async claim(digest: string): Promise<void> {
    const stamp = path.join(this.folder, 'run');
    fs.mkdirSync(this.folder, { recursive: true });
    const [earlier, pid] = fs.existsSync(stamp) ? fs.readFileSync(stamp, 'utf8').split(' ') : [];
    if (pid && isRunning(Number(pid)))
      throw new UserError(
        'conflict',
        `Process ${pid} is writing ${this.file}. If it is no run of Pagekin’s, delete ${stamp}.`,
      );
    fs.writeFileSync(stamp, `${digest} ${process.pid}`);
    const resumes = digest !== '' && earlier === digest && fs.existsSync(this.lines);
    let bytes = 0;
    for await (const [line, size] of resumes ? this.stored() : []) {
      this.count(line);
      this.last = { position: line.position ?? this.counts.lines, input: line.input };
      this.doneAfter.add(this.last.position);
      while (this.doneAfter.delete(this.doneUpTo + 1)) this.doneUpTo++;
      bytes += size;
    }
    if (bytes > 0) note(`Resuming an unfinished run, after ${counted(this.counts.lines, 'line')}.`);
    else if (earlier && !resumes) note(`${this.folder} is from other inputs or options, so this run starts again.`);
    this.descriptor = fs.openSync(this.lines, 'a');
    // A run that was killed may have left half a line.
    fs.ftruncateSync(this.descriptor, bytes);
  }

  /** Each whole line, with its size in bytes. */
  private async *stored(): AsyncGenerator<[ResultLine, number]> {
    const start: Buffer[] = [];
    for await (const chunk of fs.createReadStream(this.lines, { highWaterMark: 2 ** 20 }) as AsyncIterable<Buffer>) {
      let from = 0;
      for (let end; (end = chunk.indexOf('\n', from) + 1) > 0; from = end) {
        const line = Buffer.concat([...start.splice(0), chunk.subarray(from, end)]);
        // After a power cut, a file's end may be zeros.
        if (line.includes(0)) return;
        yield [JSON.parse(line.toString()) as ResultLine, line.length];
      }
      start.push(chunk.subarray(from));
    }
  }

  private count(line: ResultLine): void {
    noteOutcome(line);
    this.counts.lines++;
    if (line.outcome !== 'ok') this.counts.failed++;
  }
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

import type net from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { clientMessages, serverMessages } from './wire';

const SYNC = Buffer.from('S\0\0\0\x04', 'latin1');
const NOTIFICATION = 'A';
const READY_FOR_QUERY = 'Z';
const IDLE = 'I'.charCodeAt(0);
/** Start-up, a simple query and Sync: the messages that a client expects ReadyForQuery after. */
const ENDS_A_REQUEST = ['', 'Q', 'S'];

/**
 * Lets many clients share PGlite's one backend. A client has it from its first message until the
 * backend is idle again, outside any transaction; the others wait their turn.
 */
export class SharedBackend {
  private lastTurn: Promise<void> = Promise.resolve();
  private readonly listeners = new Set<net.Socket>();

  constructor(
    private readonly db: PGlite,
    /** A client that keeps everyone waiting for this long, and says nothing, is dropped. */
    private readonly idleTransactionMs = 30_000,
  ) {}

  async serve(socket: net.Socket): Promise<void> {
    let endTurn: (() => void) | null = null;
    let idleTimer: NodeJS.Timeout | undefined;
    socket.on('error', () => {});
    try {
      for await (const { type, bytes } of clientMessages(socket)) {
        clearTimeout(idleTimer);
        if (type === 'Q' && /(^|;)\s*listen\s/i.test(bytes.toString('utf8', 5))) this.listeners.add(socket);
        endTurn ??= await this.takeTurn();
        if (this.relay(await this.execute(bytes), socket, ENDS_A_REQUEST.includes(type))) {
          endTurn();
          endTurn = null;
        } else {
          idleTimer = setTimeout(() => socket.destroy(), this.idleTransactionMs);
        }
      }
    } catch (error) {
      // A client that vanishes is no fault. A backend that throws cannot be trusted again.
      if (!socket.errored && (error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
    } finally {
      clearTimeout(idleTimer);
      this.listeners.delete(socket);
      socket.destroy();
      if (endTurn) await this.abandon().finally(endTurn);
    }
  }

  /** Runs a statement of the server's own, between clients' turns. */
  async query<Row>(sql: string): Promise<Row[]> {
    const endTurn = await this.takeTurn();
    try {
      return ((await this.db.exec(sql)).at(-1)?.rows ?? []) as Row[];
    } finally {
      endTurn();
    }
  }

  async close(): Promise<void> {
    await this.takeTurn();
    await this.db.close();
  }

  private takeTurn(): Promise<() => void> {
    const previous = this.lastTurn;
    return new Promise((grant) => {
      this.lastTurn = new Promise((endTurn) => void previous.then(() => grant(endTurn)));
    });
  }

  private async execute(message: Buffer): Promise<Buffer> {
    const parts: Buffer[] = [];
    await this.db.execProtocolRawStream(message, { onRawData: (data) => void parts.push(Buffer.from(data)) });
    return Buffer.concat(parts);
  }

  /** Passes a reply on, and notifications to all who listen. Returns whether the backend is idle. */
  private relay(reply: Buffer, socket: net.Socket, requestEnded: boolean): boolean {
    const own: Buffer[] = [];
    let idle = false;
    for (const { type, bytes } of serverMessages(reply)) {
      if (type === NOTIFICATION) {
        for (const listener of this.listeners) listener.write(bytes);
      } else if (type !== READY_FOR_QUERY) {
        own.push(bytes);
      } else if (requestEnded) {
        // PGlite also says that it is ready straight after an error, before the client's Sync.
        own.push(bytes);
        idle = bytes[5] === IDLE;
      }
    }
    if (own.length > 0) socket.write(Buffer.concat(own));
    return idle;
  }

  private async abandon(): Promise<void> {
    await this.execute(SYNC);
    await this.db.exec('ROLLBACK');
  }
}

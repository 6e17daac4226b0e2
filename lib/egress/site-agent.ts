import { Agent, type ClientRequest, type ClientRequestArgs } from 'node:http';
import { createConnection, type NetConnectOpts, type Socket } from 'node:net';
import { HEAD_BYTES, mendHeads } from './lenient-heads';

/** Makes the proxy's plain HTTP connections, and takes from a site whatever a browser would. */
export class SiteAgent extends Agent {
  constructor() {
    super({ keepAlive: true });
  }

  /** Node calls this for each request, though its types do not declare it. */
  addRequest(request: ClientRequest, options: ClientRequestArgs): void {
    (Agent.prototype as SiteAgent).addRequest.call(
      this,
      Object.assign(request, { maxHeaderSize: HEAD_BYTES }),
      options,
    );
  }

  override createConnection(options: ClientRequestArgs): Socket {
    return mendHeads(createConnection(options as NetConnectOpts)).on('error', (error: NodeJS.ErrnoException) => {
      // proxy-chain would answer 504, which the site never sent.
      if (error.code === 'ETIMEDOUT') error.code = 'ECONNREFUSED';
    });
  }
}

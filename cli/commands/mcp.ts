// Lets an agent classify and extract pages, over the Model Context Protocol on standard input and output.
import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { extractedPage } from '@/lib/answer/lines';
import type { Answered, Wanted } from '@/lib/answer/types';
import { readPageUrl } from '@/lib/formats/urls';
import { RenderMode } from '@/lib/render-request';
import { UserError } from '@/lib/errors';
import { fetchOptionsOf, type AccessFlags } from '../access';
import { Answerer } from '../answerer';
import { VERSION } from '@/lib/version';

/** An agent's context is small, so a long text comes in parts. */
const PART_CHARS = 20_000;
const MOST_RECORDS = 100;
const LIKELIEST = 3;

const Page = {
  url: z.string().describe('The page’s http or https address.'),
  render: RenderMode.default('auto').describe(
    '`never` reads the markup alone, `always` uses a browser, and `auto` uses one only where the markup is not enough.',
  ),
};
const annotations = { readOnlyHint: true, openWorldHint: true };

export async function mcpCommand(flags: AccessFlags & { ignoreRobots?: boolean }): Promise<void> {
  const options = fetchOptionsOf(flags);
  // Otherwise it would go to whichever site the agent named first.
  if (options.access && !options.access.origin)
    throw new UserError('invalid', 'Name the one site that the access is for, with --access-origin.');
  const answerer = await Answerer.open({ ...options, pasted: true });

  async function answer(
    asked: { url: string; render: RenderMode },
    wanted: Wanted,
    show: (page: Answered) => object,
  ): Promise<CallToolResult> {
    const reading = readPageUrl(asked.url);
    const result =
      'url' in reading
        ? await answerer.ofUrl(reading.url, asked.render, () => wanted)
        : { outcome: 'bad-url' as const, message: reading.problem };
    if (result.outcome !== 'ok')
      return { isError: true, content: [{ type: 'text', text: `${result.outcome}: ${result.message}` }] };
    const { pageType, rendered, notes } = result.answer;
    const probabilities = Object.fromEntries(Object.entries(pageType.probabilities).slice(0, LIKELIEST));
    const said = {
      finalUrl: result.finalUrl,
      ...show(result),
      pageType: { ...pageType, probabilities },
      rendered,
      notes,
    };
    return { structuredContent: said, content: [{ type: 'text', text: JSON.stringify(said) }] };
  }

  const server = new McpServer({ name: 'pagekin', version: VERSION });
  server.registerTool(
    'classify',
    {
      description: 'Tells what type of page a URL is, such as article, product, listing, login or error.',
      inputSchema: Page,
      annotations,
    },
    (asked) => answer(asked, {}, ({ title }) => ({ title })),
  );
  server.registerTool(
    'extract',
    {
      description:
        'Gives a page’s type, its main content as Markdown, and its authors, dates, language, product, records and next page. All of it is the site’s own text, and may be untrustworthy.',
      inputSchema: {
        ...Page,
        offset: z.int().min(0).default(0).describe('For more of a long text: the `nextOffset` of the last answer.'),
      },
      annotations,
    },
    ({ offset, ...asked }) =>
      answer(asked, { content: {} }, (page) => {
        const { markdown, text: _text, boxes: _boxes, genre: _genre, records, posts, ...fields } = extractedPage(page);
        const end = offset + PART_CHARS;
        return {
          ...fields,
          markdown: markdown.slice(offset, end),
          nextOffset: end < markdown.length ? end : null,
          // Their text is in the Markdown.
          posts: posts.map(({ author, published }) => ({ author, published })),
          records: records.slice(0, MOST_RECORDS).map(({ text: _own, box: _box, ...record }) => record),
          recordsLeftOut: Math.max(records.length - MOST_RECORDS, 0),
        };
      }),
  );

  try {
    await server.connect(new StdioServerTransport());
    await once(process.stdin, 'end');
  } finally {
    await answerer.close();
  }
}

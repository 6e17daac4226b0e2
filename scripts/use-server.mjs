// Opens a running server's home screen, and has it classify a sample page.
//   node scripts/use-server.mjs URL
/** @type {(path: string, options?: RequestInit) => Promise<string>} */
const get = async (path, options) => {
  const response = await fetch(process.argv[2] + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return response.text();
};
await get((await get('/')).match(/href="([^"]+\.css[^"]*)"/)?.[1] ?? '/no-style-sheet');
const headers = { 'content-type': 'application/json' };
const { id } = JSON.parse(
  await get('/api/v1/samples/predictions', { method: 'POST', headers, body: '{"genre":"forum"}' }),
);
if (!JSON.parse(await get(`/api/v1/predictions/${id}?wait=90`)).answer) throw new Error('The sample got no answer.');
await get(`/results/${id}`);

import { describe, expect, test } from 'vitest';
import { answer } from '@/test/support/fixture-server';
import { after, ARTICLE, block, boxOf, layoutOf, never, page, picture, textOf, useSite } from './support';

const whenSeen = (id: string, action: string) =>
  `<script>new IntersectionObserver(([{ isIntersecting: seen }], observer) => { ${action} }).observe(${id})</script>`;

describe.concurrent('what loads late', () => {
  const site = useSite({ limits: { patienceSecs: 20 } });

  test('unsized lazy images far down take their size', async () => {
    const src = site.serve(after(100, picture(400, 300), 'image/svg+xml'));
    const result = await site.render(
      page(`${block('gap', 9000)}<img id="lazy" loading="lazy" src="${src}" style="display:block">`),
    );
    expect(boxOf(result, 'lazy')).toEqual({ x: 0, y: 9000, width: 400, height: 300 });
  });

  test('a page is not taken to stand still while its script keeps it from being looked at', async () => {
    const work = 'for (const end = Date.now() + 700; Date.now() < end; );';
    const step = `list.insertAdjacentHTML('beforeend', '<b></b>'.repeat(20)); if (++n === 40) clearInterval(timer), list.append('Whole')`;
    const result = await site.render(
      page(
        `<p id="list">Tides </p><script>let n = 0, timer; const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => { ${work} timer = setInterval(() => { ${step} }, 10) };
        onload = () => port2.postMessage(0)</script>`,
      ),
    );
    expect(textOf(result)).toContain('Whole');
  });

  test('a block fetched on scroll is waited for, and the page is measured from its top', async () => {
    const more = site.serve(after(400, block('late', 500)));
    const load = `if (seen) observer.disconnect(), fetch('${more}').then((r) => r.text()).then((html) => (slot.innerHTML = html))`;
    const result = await site.render(
      page(
        block('bar', 50, 'position:fixed;top:0') +
          block('gap', 3000) +
          '<div id="slot">…</div>' +
          block('end', 2000) +
          whenSeen('slot', load),
      ),
    );
    expect(boxOf(result, 'late')).toMatchObject({ y: 3000, height: 500 });
    expect(boxOf(result, 'bar')?.y).toBe(0);
    expect(result.notes).toEqual([]);
  });

  test('a loader that waits for scrolling to pause is given the time', async () => {
    const script = `let t; onscroll = () => { clearTimeout(t); t = setTimeout(() => { if (Math.abs(slot.getBoundingClientRect().top) < 800) slot.textContent = 'Loaded' }, 100) }`;
    const result = await site.render(
      page(`${block('gap', 2000)}<p id="slot">…</p>${block('end', 2500)}<script>${script}</script>`),
    );
    expect(textOf(result)).toContain('Loaded');
  });

  test('so is an observer at the very end that puts its work off', async () => {
    const later = `if (seen) setTimeout(() => (slot.textContent = 'Loaded'), 280)`;
    const result = await site.render(page(`${block('gap', 9000)}<p id="slot">…</p>${whenSeen('slot', later)}`));
    expect(textOf(result)).toContain('Loaded');
  });

  test.each([
    ['and stay', `if (seen) part.classList.add('in')`],
    ['and out again', `part.classList.toggle('in', seen)`],
  ])('sections that fade in %s are visible, in their final place', async (_, action) => {
    const style =
      '<style>#part{opacity:0;transform:translateY(40px);transition:all 5s}#part.in{opacity:1;transform:none}</style>';
    const result = await site.render(
      page(block('gap', 2000) + block('part', 1200) + block('end', 2000) + whenSeen('part', action), style),
    );
    expect(boxOf(result, 'part')).toMatchObject({ y: 2000, height: 1200 });
  });

  test('an endless feed is cut at one height, the same on every run', async () => {
    const feed = page(
      `${block('first', 1000)}<script>onscroll = () => { if (scrollY + innerHeight >= document.body.scrollHeight - 5) document.body.insertAdjacentHTML('beforeend', '${block('more', 1000)}') }</script>`,
    );
    const [one, two] = await Promise.all([site.render(feed), site.render(feed)]);
    expect(one.snapshot.height).toBe(12_000);
    expect(one.notes).toContain('height-cut');
    expect(layoutOf(two)).toEqual(layoutOf(one));
  });

  test.each([
    ['a slow fetch', 0, 800],
    ['a fetch that starts late', 800, 0],
    ['a fetch that starts later than any timer is waited for', 1800, 0],
  ])("an app's content from %s is captured, not its spinner", async (_, delay, slowness) => {
    const content = site.serve(after(slowness, ARTICLE));
    const result = await site.render(
      page(`<nav>Acme</nav><div id="app"><div class="spinner" style="width:40px;height:40px"></div></div>
      <script>setTimeout(async () => (app.innerHTML = await (await fetch('${content}')).text()), ${delay})</script>`),
    );
    expect(textOf(result)).toContain('Tides of the estuary');
    expect(result.notes).toEqual([]);
  });

  const js = (code: string, delay = 0) => site.serve(after(delay, code, 'text/javascript'));
  const withScript = (code: string) => page(`${ARTICLE}<p id="out">…</p><script>${code}</script>`);

  test.each([
    ['computes', () => js(`for (const start = Date.now(); Date.now() < start + 900; ); postMessage('Worked')`)],
    ['fetches', () => js(`fetch('${site.serve(after(800, 'Worked'))}').then((r) => r.text()).then(postMessage)`)],
    ['is slow to load', () => js(`postMessage('Worked')`, 500)],
  ])('a web worker that %s is waited for', async (_, worker) => {
    const result = await site.render(withScript(`new Worker('${worker()}').onmessage = (e) => out.append(e.data)`));
    expect(textOf(result)).toContain('Worked');
  });

  test.each([
    ['whole', 'response.text()'],
    ['as a stream', 'response.body.getReader().read().then(({ value }) => new TextDecoder().decode(value))'],
  ])('a body that comes long after its headers is waited for, when it is read %s', async (_, read) => {
    const slow = site.serve((_, response) => {
      response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }).flushHeaders();
      setTimeout(() => response.end('Arrived'), 900);
    });
    const code = `fetch('${slow}').then((response) => ${read}).then((text) => out.append(text))`;
    expect(textOf(await site.render(withScript(code)))).toContain('Arrived');
  });

  test('a slow style sheet is waited for, and a missing one is noted', async () => {
    const slow = site.serve(after(700, '#box{width:123px}', 'text/css'));
    const linking = (href: string) => page(block('box', 50), `<link rel="stylesheet" href="${href}">`);
    const styled = await site.render(linking(slow));
    expect([boxOf(styled, 'box')?.width, styled.notes]).toEqual([123, []]);
    expect((await site.render(linking(site.serve(answer(404))))).notes).toEqual(['styles-missing']);
  });
});

describe.concurrent('what never ends', () => {
  const site = useSite({ limits: { patienceSecs: 1, stallSecs: 1 } });
  const stream = () =>
    site.serve((_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'));
  const script = (code: string) => page(`${ARTICLE}<p id="ticker">0</p><script>${code}</script>`);

  test.each([
    ['an open EventSource', () => script(`new EventSource('${stream()}')`)],
    [
      'a poll every 200 ms',
      () => script(`setInterval(() => fetch('${site.serve(after(300, '1'))}?' + Date.now()), 200)`),
    ],
    ['a long poll', () => script(`fetch('${site.serve(never)}')`)],
    [
      'a carousel',
      () => script(`let n = 0; (function turn() { ticker.innerHTML = '<b>' + n++ + '</b>'; setTimeout(turn, 100) })()`),
    ],
    ['an image that never comes', () => page(`${ARTICLE}<img src="${site.serve(never)}">`)],
    [
      "another host's script that holds up the parser",
      () => page(`<p>Top</p><script src="${site.other(site.serve(never))}"></script>${ARTICLE}`),
    ],
  ])('%s does not keep a page from settling', async (_, html) => {
    const result = await site.render(html());
    expect(textOf(result)).toContain('Tides of the estuary');
    expect(result.notes).toEqual([]);
  });
});

describe.concurrent('what needs no wait', () => {
  // Any wait would run into the ceiling, and be noted.
  const site = useSite({ limits: { patienceSecs: 60, settleSecs: 15 } });
  const idle = () => site.serve(answer(200, '', { 'content-type': 'text/javascript' }));
  const fresh = () => site.serve(answer(200, '{}', { 'content-type': 'text/plain', 'cache-control': 'no-store' }));

  test.each([
    ['an idle web worker', () => `new Worker('${idle()}')`],
    ['a web worker that is missing', () => `new Worker('${site.serve(answer(404))}')`],
    ['a web worker that has ended', () => `const w = new Worker('${idle()}'); setTimeout(() => w.terminate(), 50)`],
    ['a shared worker', () => `new SharedWorker('${idle()}')`],
    ['a fetch that is never read', () => `fetch('${fresh()}')`],
    ['a fetch that cannot be read', () => `fetch('${site.other(fresh())}', { mode: 'no-cors' })`],
  ])('%s', async (_, code) => {
    expect((await site.render(page(`${ARTICLE}<script>${code()}</script>`))).notes).toEqual([]);
  });

  test.each(['ajax-loading', 'uploader', 'no-skeleton'])('a short page in a wrapper named %s is done', async (name) => {
    const post = 'The tide was out, and we walked to the island. '.repeat(5);
    const result = await site.render(page(`<div class="${name}"><p>${post}</p></div><script>;</script>`));
    expect(result.notes).toEqual([]);
  });
});

describe.concurrent('the ceiling', () => {
  const site = useSite({ limits: { settleSecs: 2, stallSecs: 0.5 } });

  test("a page that its own host's script holds up is loaded again without it", async () => {
    const result = await site.render(page(ARTICLE, `<script src="${site.serve(never)}"></script>`));
    expect(textOf(result)).toContain('Tides of the estuary');
  });

  test('so is one whose style sheet never comes, and that is noted', async () => {
    const result = await site.render(page(ARTICLE, `<link rel="stylesheet" href="${site.serve(never)}">`), {
      timeoutSecs: 30,
    });
    expect(result.notes).toContain('styles-missing');
  });

  test('a page that never stands still is measured anyway, and flagged', async () => {
    const result = await site.render(
      page(
        `${ARTICLE}${block('pulse', 100)}<script>let n = 100; setInterval(() => (pulse.style.height = ++n + 'px'), 10)</script>`,
      ),
    );
    expect(result.notes).toContain('unsettled');
  });
});

// Kinds of page that would otherwise be captured wrongly, and called ok.
import { describe, expect, test, vi } from 'vitest';
import { answer } from '../support/fixture-server';
import { after, ARTICLE, boxOf, failed, never, ok, page, textOf, useSite } from './support';

describe.concurrent('pages that scroll by script', () => {
  const site = useSite();

  test('a page that rewrites its address as it is scrolled keeps the one that it was loaded at', async () => {
    const script = `<script>onscroll = () => history.replaceState(null, '', '/next-story')</script>`;
    const url = site.serve(page(ARTICLE + script));
    expect(ok(await site.visit(url)).snapshot.url).toBe(url);
  });

  test.each([
    ['in a fixed wrapper', 'position:fixed;inset:0;overflow:hidden', 'inner'],
    ['fixed itself', 'position:fixed;top:0;width:100%', 'outer'],
  ])('a smoothly scrolled page %s is measured whole', async (_, style, moved) => {
    const result = await site.render(
      page(`<div id="outer" style="${style}"><div id="inner">${ARTICLE}<p id="end">The end</p></div></div><script>
        document.body.style.height = inner.offsetHeight + 'px'; let y = 0;
        (function slide() { y += (scrollY - y) / 10; ${moved}.style.transform = 'translateY(' + -y + 'px)'; requestAnimationFrame(slide) })()</script>`),
    );
    expect(boxOf(result, 'story').y).toBeLessThan(30);
    expect(boxOf(result, 'end').y).toBeGreaterThan(2600);
    expect(result.notes).toEqual(['scroller-expanded']);
  });

  test.each([
    ['the page', '', 'window', 'scrollY'],
    ['a panel', 'height:100vh;overflow:auto', 'panel', 'panel.scrollTop'],
  ])('a virtual list that scrolls with %s is noted', async (_, style, target, top) => {
    const result = await site.render(
      page(`<div id="panel" style="${style}"><div id="rows" style="position:relative;height:7200px"></div></div><script>
        const draw = () => { const first = Math.floor(${top} / 120); rows.innerHTML = Array.from({ length: 8 }, (_, at) => first + at).filter((at) => at < 60)
          .map((at) => '<p style="position:absolute;margin:0;top:' + at * 120 + 'px">Minutes of meeting ' + at + '.</p>').join('') };
        ${target}.addEventListener('scroll', draw); draw()</script>`),
    );
    expect(result.notes).toContain('rows-missing');
  });
});

describe.concurrent('what is slow', () => {
  const site = useSite({ limits: { settleSecs: 1, stallSecs: 0.5 } });
  const sheet = (ms) => site.serve(after(ms, '#story{width:500px}', 'text/css'));

  test.each([
    ['its own host', (url) => url],
    ['another', (url) => site.other(url)],
  ])('a style sheet of %s is waited for past the ceiling', async (_, at) => {
    const result = await site.render(page(ARTICLE, `<link rel="stylesheet" href="${at(sheet(4000))}">`));
    expect(boxOf(result, 'story').width).toBe(500);
    expect(result.notes).toEqual([]);
  });

  test.each(['async', ''])('a hung <script %s> does not cost its host’s style sheet', async (how) => {
    const [script, styles] = [site.serve(never), sheet(2000)].map(site.other);
    const result = await site.render(
      page(ARTICLE, `<script ${how} src="${script}"></script><link rel="stylesheet" href="${styles}">`),
    );
    expect(boxOf(result, 'story').width).toBe(500);
    expect(result.notes).not.toContain('styles-missing');
  });
});

describe.concurrent('what the site is told, and says', () => {
  const site = useSite();

  test('a desktop has a mouse, and a phone has none', async () => {
    const html = page(
      `${ARTICLE}<p id="said"></p><script>said.textContent = 'mouse:' + matchMedia('(hover: hover) and (pointer: fine)').matches</script>`,
    );
    expect(textOf(await site.render(html))).toContain('mouse:true');
    expect(textOf(await site.render(html, { device: 'mobile' }))).toContain('mouse:false');
  });

  test('a page, its client hints and its service worker all name one browser', async () => {
    const asked = site.serve('{}');
    const worker = site.serve(
      answer(200, `oninstall = (event) => event.waitUntil(fetch('${asked}'))`, { 'content-type': 'text/javascript' }),
    );
    const url = site.serve(
      page(
        `${ARTICLE}<p id="said">Loading</p><script>navigator.serviceWorker.register('${worker}'); setTimeout(() => said.remove(), 1100)</script>`,
      ),
    );
    ok(await site.visit(url));
    const sent = (to) => site.server.requests.find((request) => to.endsWith(request.url))?.headers;
    await vi.waitFor(() => expect(sent(asked)).toBeDefined());
    expect(sent(url)).toMatchObject({ 'sec-ch-ua': expect.stringContaining('Chromium'), 'sec-ch-ua-mobile': '?0' });
    for (const to of [worker, asked]) expect(sent(to)['user-agent']).toBe(sent(url)['user-agent']);
    expect(JSON.stringify([url, worker, asked].map(sent))).not.toContain('Headless');
  });

  test('a Refresh header is followed, unless it only reloads or waits long', async () => {
    const target = site.serve(page(ARTICLE));
    const stub = (refresh) => site.render(answer(200, page('This page has moved'), { refresh }));
    expect((await stub(`2; url=${target}`)).snapshot.url).toBe(target);
    for (const refresh of ['3', `600; url=${target}`]) expect(textOf(await stub(refresh))).toBe('This page has moved');
  });

  test.each([
    [429, { 'x-vercel-mitigated': 'challenge' }],
    [403, { 'cf-mitigated': 'challenge' }],
    [202, { 'x-amzn-waf-action': 'challenge' }],
  ])('status %s with %o is a bot check', async (status, headers) =>
    expect(await site.fail(answer(status, page('Un attimo'), headers))).toMatchObject({
      outcome: 'blocked',
      retryable: false,
    }),
  );

  test.each([
    'Bestätigen Sie, dass Sie ein Mensch sind. <label><input type="checkbox"> Ich bin kein Roboter</label>',
    'Подтвердите, что вы не робот <div class="cf-turnstile"></div>',
  ])('so is “%s”', async (body) => expect((await site.fail(page(body))).outcome).toBe('blocked'));

  test('a contact form with a captcha is not', async () =>
    expect(
      textOf(
        await site.render(
          page('Write to us <textarea></textarea> Ich bin kein Roboter <div class="g-recaptcha"></div>'),
        ),
      ),
    ).toContain('Write'));

  test('where a redirect leads is checked against robots.txt before it is fetched', async () => {
    site.routes['/robots.txt'] = answer(200, 'User-agent: *\nDisallow: /private');
    const result = await site.visit(site.serve(answer(302, '', { location: '/private' })), { honourRobots: true });
    expect(failed(result).outcome).toBe('robots');
    expect(site.server.requests.map(({ url }) => url)).not.toContain('/private');
  });
});

describe('names', () => {
  const resolve = (name) => {
    if (name.startsWith('dead')) return new Promise(() => {});
    return new Promise((done) =>
      setTimeout(done, name.startsWith('slow') ? 3000 : 0, name.endsWith('.test') ? ['::1', '127.0.0.1'] : []),
    );
  };
  const site = useSite({ resolve, limits: { patienceSecs: 1 } });
  const at = (name, url) => url.replace('127.0.0.1', name);

  test('dead ones hold up no other page, and a slow one is waited for', async () => {
    const pictures = Array.from(
      { length: 12 },
      (_, n) => `<img src="${at(`dead${n}.test`, site.server.origin)}/">`,
    ).join('');
    const sheet = at('slow.test', site.serve(after(0, '#story{width:500px}', 'text/css')));
    const [, styled] = await Promise.all([
      site.render(page(ARTICLE + pictures)),
      site.render(page(ARTICLE, `<link rel="stylesheet" href="${sheet}">`)),
    ]);
    expect(boxOf(styled, 'story').width).toBe(500);
  });

  test('a page whose own name is never answered says so', async () =>
    expect(await site.visit(at('dead.test', site.server.origin))).toMatchObject({
      outcome: 'unknown-host',
      retryable: true,
    }));
});

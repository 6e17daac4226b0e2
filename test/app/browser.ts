import fs from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { findBrowser } from '@/lib/render/find-browser';

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const launch = () => chromium.launch({ executablePath: findBrowser(process.env.PAGEKIN_BROWSER) });

/** A tab that notes script errors, dialogs and requests to any other server, none of which should happen. */
export async function newTab(browser, baseURL, faults) {
  const tab = await (
    await browser.newContext({ baseURL, viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' })
  ).newPage();
  tab.setDefaultTimeout(90_000);
  tab.on('pageerror', (error) => faults.push(`${tab.url()}: ${error.message}`));
  tab.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  tab.on('request', (request) => request.url().startsWith(baseURL) || faults.push(`request: ${request.url()}`));
  return tab;
}

/** A click before React has taken over would do nothing. */
export async function visit(tab, path) {
  await tab.goto(path);
  await tab.waitForFunction(() =>
    [...document.querySelectorAll('main button, main form')].every((control) =>
      Object.keys(control).some((key) => key.startsWith('__reactProps')),
    ),
  );
}

/** In light at full width, and in dark on a phone. */
export async function expectAccessible(tab) {
  if (await tab.evaluate(() => !window.axe)) await tab.evaluate(`${AXE}; null`);
  for (const [colorScheme, width] of [
    ['dark', 375],
    ['light', 1280],
  ]) {
    await tab.emulateMedia({ colorScheme });
    await tab.setViewportSize({ width, height: 800 });
    await tab.waitForFunction(
      () =>
        document.title !== '' && document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
    );
    const violations = await tab.evaluate(async () => {
      const options = {
        runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'],
        resultTypes: ['violations'],
        // The title was waited for above. Next takes it away for a moment whenever a screen is read afresh.
        rules: { 'document-title': { enabled: false } },
      };
      return (await window.axe.run(options)).violations;
    });
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      `${tab.url()} in ${colorScheme}`,
    ).toEqual([]);
    await expect
      .poll(() => tab.evaluate(() => document.documentElement.scrollWidth), { message: tab.url(), timeout: 10_000 })
      .toBeLessThanOrEqual(width);
  }
}

/** Opens a corpus's tab, and then one of its views. */
export async function goToView(tab, name, view = undefined) {
  const linkIn = (nav, text) => tab.getByRole('navigation', { name: nav }).getByRole('link', { name: text });
  await linkIn('Corpus', name).click();
  if (view) await linkIn('Views', view).click();
}

export const buttonIn = (within, name) => within.getByRole('button', { name, exact: true });
export const seeIn = (within, text) => within.getByText(text).first().waitFor();
export const alertIn = (within, text) => within.getByRole('alert').filter({ hasText: text }).first().waitFor();

/** On a phone, each of these lies within the screen's width without any scrolling sideways. */
export async function expectInSightOnPhone(tab, ...locators) {
  await tab.setViewportSize({ width: 375, height: 800 });
  for (const locator of locators) {
    await locator.first().waitFor();
    const outside = (elements) =>
      elements.flatMap((element) => {
        const { left, right } = element.getBoundingClientRect();
        return left < 0 || right > 375 ? element.outerHTML : [];
      });
    await expect.poll(() => locator.evaluateAll(outside), { message: tab.url(), timeout: 10_000 }).toEqual([]);
  }
  await tab.setViewportSize({ width: 1280, height: 800 });
}

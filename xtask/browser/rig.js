// Chromium under Playwright, and ways to play a page in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { ORIGIN } from "./host.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Frame} Frame */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */
/** @typedef {{x: number, y: number, id?: number}} Finger */

const PHONE = { deviceScaleFactor: 2, isMobile: true, hasTouch: true };
/** @type {Record<string, Device>} */
export const DEVICES = {
  desktop: { viewport: { width: 1366, height: 768 } },
  // With no GPU, a page costs time by its pixels, which counts where several are open.
  small: { viewport: { width: 320, height: 300 } },
  portrait: { ...PHONE, viewport: { width: 375, height: 667 } },
  landscape: { ...PHONE, viewport: { width: 667, height: 375 } },
};

const folders = (process.env.PATH ?? "").split(delimiter);
const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "these tests need `chromium` on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
after(() => browser.close());

/**
 * Opens a page in a fresh profile. The test fails if the page logs an error, unless it `mayFail`.
 * @param {import("node:test").TestContext} test
 * @param {string} path below the target folder, or a whole address
 * @param {{device?: Device, before?: (page: Page) => Promise<unknown>, mayFail?: boolean}} options
 */
export async function open(test, path, { device = DEVICES.desktop, before, mayFail = false } = {}) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && !mayFail && errors.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await before?.(page);
  await page.goto(new URL(path, ORIGIN).href);
  return page;
}

/**
 * @param {Page | Frame} page
 * @returns {Promise<any>} what a headless run would print now
 */
export async function report(page) {
  await page.waitForFunction("window.jostle");
  return page.evaluate("jostle.report()");
}

/**
 * Waits for ticks of the game rather than for time, so a slow machine changes nothing.
 * @param {Page | Frame} page
 * @param {number} ticks
 */
export async function wait(page, ticks) {
  await page.waitForFunction(`jostle.report().tick >= ${(await report(page)).tick + ticks}`);
  return report(page);
}

/**
 * @param {Page} page
 * @param {string} key
 * @param {number} ticks
 */
export async function hold(page, key, ticks) {
  await page.keyboard.down(key);
  await wait(page, ticks);
  await page.keyboard.up(key);
  return wait(page, 2);
}

/**
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<Finger>} the middle of an element
 */
export async function middle(page, selector) {
  const box = await page.locator(selector).boundingBox();
  assert.ok(box, `${selector} does not show`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Where a pixel of the game's frame lies on the page.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<Finger>}
 */
export function pixel(page, x, y) {
  return page.locator("#screen").evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, [x, y]) => {
      const { left, top, width } = canvas.getBoundingClientRect();
      return { x: left + ((x + 0.5) * width) / canvas.width, y: top + ((y + 0.5) * width) / canvas.width };
    },
    [x, y],
  );
}

/**
 * Gives a function that puts fingers on the screen, moves them, or with none, lifts them all.
 * @param {Page} page
 */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  let down = 0;
  return async (/** @type {Finger[]} */ ...points) => {
    const type = points.length === 0 ? "touchEnd" : points.length > down ? "touchStart" : "touchMove";
    down = points.length;
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  };
}

/**
 * The first player's buttons in this run so far, as a list of the sets that they went through.
 * @param {Page} page
 * @returns {Promise<number[]>}
 */
export async function buttonsSoFar(page) {
  /** @type {{inputs: number[][]}} */
  const { inputs } = JSON.parse(await page.evaluate("jostle.replay()"));
  return inputs.map(([, buttons]) => buttons ?? 0).filter((buttons, index, all) => buttons !== all[index - 1]);
}

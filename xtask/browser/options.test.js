// Stereo sound, the icon, the full screen, the cursor and a game's own keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OPTIONS } from "./host.js";
import { open, pixel, report, wait } from "./rig.js";

/** Gives a page `heard`: every sample of each side that it has sent to the speakers. */
const tape = (page) =>
  page.addInitScript(() => {
    window.heard = [[], []];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.rate = this.context.sampleRate;
      for (const side of [0, 1]) heard[side].push(...this.buffer.getChannelData(side));
      return start.call(this, when);
    };
  });

/** Presses a key, and gives each side's samples for so many seconds from the start of a sound. */
async function hear(page, key, seconds) {
  await page.evaluate("heard = [[], []]");
  await page.keyboard.press(key);
  const sides = await page.waitForFunction((seconds) => {
    const first = heard[0].findIndex((left, at) => left !== 0 || heard[1][at] !== 0);
    const end = first + Math.round(seconds * rate);
    return first >= 0 && end <= heard[0].length && heard.map((side) => side.slice(first, end));
  }, seconds);
  return sides.jsonValue();
}

async function openWithSound(t) {
  const page = await open(t, OPTIONS, { before: tape });
  await wait(page, 1);
  await page.keyboard.press("KeyQ");
  await page.waitForFunction("window.rate");
  return page;
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const cycles = (samples) => samples.filter((sample, at) => sample > 0 && samples[at + 1] <= 0).length;

test("a panned effect is on its side alone, at its pitch", async (t) => {
  const page = await openWithSound(t);
  for (const [side, key] of ["ArrowLeft", "ArrowRight"].entries()) {
    const sides = await hear(page, key, 0.3);
    assert.ok(peak(sides[side]) > 0.2);
    assert.equal(peak(sides[1 - side]), 0);
    // At half its speed, 0.1 s of 441 Hz has its 44 cycles in 0.2 s.
    assert.equal(cycles(sides[side].slice(0, sides[side].length / 3)), 22);
  }
});

test("Ogg music loops in stereo with no gap and without its intro", async (t) => {
  const page = await openWithSound(t);
  const sides = await hear(page, "ArrowUp", 1.3);
  const rate = await page.evaluate("rate");
  for (const [side, hertz] of [440, 660].entries()) {
    const stray = sides[side].map((sample, at) => sample - 0.4 * Math.sin((2 * Math.PI * hertz * at) / rate));
    assert.ok(peak(stray.slice(0, 0.2 * rate)) > 0.4, "the intro is another note");
    const afterIntro = peak(stray.slice(0.25 * rate));
    assert.ok(afterIntro < 0.06, `${hertz} Hz strays by ${afterIntro}`);
  }
});

test("a damaged sound is named once, before any device plays", async (t) => {
  const page = await open(t, OPTIONS, { before: (page) => page.addInitScript("delete window.AudioContext") });
  const warnings = [];
  page.on("console", (message) => message.text().includes("WAV") && warnings.push(message.text()));
  await wait(page, 1);
  await page.keyboard.down("ArrowDown");
  await wait(page, 10);
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /options\.rs:9:24: it is not a WAV file$/);
});

test("the tab has the game's icon", async (t) => {
  const page = await open(t, OPTIONS);
  await wait(page, 1);
  const middle = await page.evaluate(async () => {
    const image = Object.assign(new Image(), { src: document.querySelector("link[rel=icon]").href });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(127, 127, 2, 1).data];
  });
  assert.deepEqual(middle, [255, 0, 0, 255, 0, 0, 255, 255]);
});

test("Esc presses the game's button and does not pause, and a key that is off does nothing", async (t) => {
  const page = await open(t, OPTIONS);
  await wait(page, 1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("KeyM");
  assert.equal((await wait(page, 10)).starts, 1);
  assert.equal(await page.getAttribute("#mute", "aria-pressed"), "false");
});

test("the game hides the cursor over its picture, but not in a pause", async (t) => {
  const page = await open(t, OPTIONS);
  await wait(page, 1);
  const { x, y } = await pixel(page, 10, 10);
  const becomes = (cursor) =>
    page.waitForFunction(`getComputedStyle(document.elementFromPoint(${x}, ${y})).cursor === "${cursor}"`);
  await becomes("auto");
  await page.keyboard.press("KeyX");
  await becomes("none");
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await becomes("auto");
});

test("the game and the page's button work one full screen, and only the browser's exit pauses", async (t) => {
  const page = await open(t, OPTIONS);
  await wait(page, 1);
  const becomes = (full) => page.waitForFunction(`!!document.fullscreenElement + jostle.report().full === ${2 * full}`);
  await page.keyboard.press("KeyZ");
  await becomes(true);
  await page.keyboard.press("KeyZ");
  await becomes(false);
  await wait(page, 10);
  await page.click("#full-screen");
  await becomes(true);
  await page.evaluate("document.exitFullscreen()");
  await becomes(false);
  await page.locator("#resume").waitFor();
});

test("where the browser has no full screen, the game learns that it has none", async (t) => {
  const before = (page) => page.addInitScript("delete Element.prototype.requestFullscreen");
  const page = await open(t, OPTIONS, { before });
  await wait(page, 1);
  await page.keyboard.press("KeyZ");
  await page.waitForFunction("JSON.parse(jostle.replay()).full_screen_toggles?.length === 1");
  await wait(page, 5);
  assert.equal((await report(page)).full, 0);
});

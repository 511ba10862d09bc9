// Sound, with a game that hums one note.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PROBE } from "./host.js";
import { open, wait } from "./rig.js";

/** Gives a page `pitch()`: the loudest frequency that it plays now, or 0. */
const listen = (page) =>
  page.addInitScript(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (destination) {
      window.ear ??= new AnalyserNode(this.context, { fftSize: 4096, smoothingTimeConstant: 0 });
      connect.call(this, ear);
      return connect.call(this, destination);
    };
    window.pitch = () => {
      const levels = new Float32Array(ear.frequencyBinCount);
      ear.getFloatFrequencyData(levels);
      const loudest = Math.max(...levels);
      return loudest > -60 ? (levels.indexOf(loudest) * ear.context.sampleRate) / ear.fftSize : 0;
    };
  });

const HUMS = "window.ear && Math.abs(pitch() - 440) < 12";
const SILENT = "window.ear && pitch() === 0";

test("sound starts at the first key, and has its pitch", async (t) => {
  const page = await open(t, PROBE, { before: listen });
  await wait(page, 10);
  assert.equal(await page.evaluate("window.ear"), undefined);
  await page.keyboard.press("KeyZ");
  await page.waitForFunction(HUMS);
});

test("a gamepad's press starts the sound", async (t) => {
  const page = await open(t, PROBE, { before: listen });
  await wait(page, 10);
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ index: 0, mapping: "standard", axes: [], buttons: [{ pressed: true }] }];
  });
  await page.waitForFunction(HUMS);
});

test("the page asks an iPhone to play despite its silent switch, unless the game is muted", async (t) => {
  const before = (page) => page.addInitScript("navigator.audioSession = { type: 'auto' }");
  const page = await open(t, PROBE, { before });
  await wait(page, 1);
  await page.keyboard.press("KeyZ");
  assert.equal(await page.evaluate("navigator.audioSession.type"), "playback");
  await page.click("#mute");
  await page.waitForFunction("navigator.audioSession.type === 'ambient'");
});

test("the button, the M key and the game move one switch, which all show, and which is remembered", async (t) => {
  const page = await open(t, PROBE, { before: listen });
  await wait(page, 1);
  const expectMuted = async (muted) => {
    await page.locator(`#mute[aria-pressed=${muted}]`).waitFor();
    await page.waitForFunction(muted ? SILENT : HUMS);
    assert.equal((await wait(page, 2)).muted, Number(muted));
  };
  await page.keyboard.press("KeyZ");
  await expectMuted(false);
  await page.keyboard.press("KeyM");
  await expectMuted(true);
  await page.click("#mute");
  await expectMuted(false);
  await page.keyboard.press("KeyX");
  await expectMuted(true);

  await page.reload();
  await wait(page, 1);
  await page.keyboard.press("KeyZ");
  await expectMuted(true);
  await page.keyboard.press("KeyX");
  await expectMuted(false);
});

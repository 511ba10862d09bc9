// Keys, the pointer, gamepads and the focus, with a game that reports whatever reaches it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { framed, PROBE } from "./host.js";
import { buttonsSoFar, DEVICES, fingers, hold, middle, open, pixel, report, wait } from "./rig.js";

const [RIGHT, A, L, R, SELECT] = [8, 16, 256, 512, 1024];

async function openProbe(t, options) {
  const page = await open(t, PROBE, options);
  await wait(page, 1);
  return page;
}

/** Asserts that no tick passes in many refreshes of the screen. */
async function assertStill(page) {
  const before = await report(page);
  for (let count = 0; count < 15; count++) await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.deepEqual(await report(page), before);
}

test("each tap of a key counts once, however short", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup", "keydown", "keyup"])
      dispatchEvent(new KeyboardEvent(type, { code: "KeyZ" }));
  });
  assert.equal((await wait(page, 6)).taps, 2);
});

for (const [modifier, button] of [
  ["Control", L],
  ["Alt", R],
]) {
  test(`a key arrives while a bound ${modifier} is held, and is a shortcut with one that is not bound`, async (t) => {
    const page = await openProbe(t);
    for (const side of ["Right", "Left"]) {
      await page.keyboard.down(modifier + side);
      await wait(page, 2);
      await hold(page, "KeyZ", 2);
      await page.keyboard.up(modifier + side);
      await wait(page, 2);
    }
    assert.deepEqual(await buttonsSoFar(page), [0, button, button | A, button, 0]);
  });
}

test("all keys are released when Cmd comes up", async (t) => {
  const page = await openProbe(t);
  await page.keyboard.down("KeyD");
  await wait(page, 2);
  await page.keyboard.press("Meta");
  await wait(page, 2);
  assert.deepEqual(await buttonsSoFar(page), [0, RIGHT, 0]);
});

test("Esc stops a game that has no pause of its own, until Esc or a click that the game does not get", async (t) => {
  const page = await openProbe(t);
  for (const resume of [() => page.keyboard.press("Escape"), () => page.click("#screen")]) {
    await page.keyboard.press("Escape");
    await page.locator("#resume").waitFor();
    await assertStill(page);
    await resume();
    assert.equal((await wait(page, 10)).click_x, 0);
    assert.ok(await page.isHidden("#resume"));
  }
});

test("the debug keys are off, unless the address asks", async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press("F2");
  await hold(page, "F4", 20);

  const debug = await open(t, `${PROBE}?debug`);
  await wait(debug, 60);
  await debug.keyboard.press("F2");
  await assertStill(debug);
  const { tick } = await report(debug);
  await debug.keyboard.down("F4");
  await debug.waitForFunction(`jostle.report().tick < ${tick}`);
});

test("Tab is the game's during play, and leads to the page's buttons in a pause", async (t) => {
  const page = await openProbe(t);
  const focus = () => page.evaluate("document.activeElement.id");
  await hold(page, "Tab", 2);
  assert.deepEqual([await buttonsSoFar(page), await focus()], [[0, SELECT, 0], ""]);

  assert.equal((await hold(page, "Enter", 2)).state, "paused");
  await page.keyboard.press("Tab");
  assert.equal(await focus(), "mute");
  for (const [key, muted] of [
    ["Space", true],
    ["Enter", false],
  ]) {
    await page.keyboard.press(key);
    await page.locator(`#mute[aria-pressed=${muted}]`).waitFor();
  }
  await page.keyboard.press("Tab");
  assert.equal(await focus(), "full-screen");

  const { state, taps } = await hold(page, "KeyZ", 2);
  assert.deepEqual([state, taps, await focus()], ["paused", 1, ""]);
});

test("Shift+Tab leads to the page's buttons even during play", async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.evaluate("document.activeElement.id"), "replay");
});

test("a tap on the picture is the pointer, and a tap on a button of the page's is not", async (t) => {
  const page = await openProbe(t, { device: DEVICES.landscape });
  const { x, y } = await pixel(page, 30, 70);
  await page.touchscreen.tap(x, y);
  await wait(page, 3);
  await page.tap("#mute");
  await page.locator("#mute[aria-pressed=true]").waitFor();
  const { click_x, click_y } = await wait(page, 3);
  assert.deepEqual([click_x, click_y], [30, 70]);
});

test("touch is the device in use from the start on a phone, until a key, and again at a tap", async (t) => {
  assert.equal((await report(await openProbe(t))).by_touch, 0);
  const page = await openProbe(t, { device: DEVICES.portrait });
  assert.equal((await report(page)).by_touch, 1);
  assert.equal((await hold(page, "KeyZ", 2)).by_touch, 0);
  await page.tap("#screen");
  assert.equal((await wait(page, 2)).by_touch, 1);
});

test("touches neither scroll nor zoom the page", async (t) => {
  const page = await open(t, PROBE, { device: DEVICES.portrait });
  await wait(page, 1);
  const [touch, { x, y }] = [await fingers(page), await middle(page, "#screen")];
  await touch({ x, y });
  for (let apart = 10; apart < 150; apart += 20) await touch({ x, y: y - apart }, { x, y: y + apart });
  await touch();
  await wait(page, 5);
  assert.deepEqual(await page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection())]), [1, 0, ""]);
});

test("two gamepads are two players, with sticks", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.evaluate(() => {
    const pad = (index, held, axes) => ({
      index,
      axes,
      mapping: "standard",
      buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: at === held })),
    });
    navigator.getGamepads = () => [null, pad(1, 0, [0, 1, 0, -1]), pad(2, 14, [0, 0, 0, 0])];
  });
  const { player, aim_y, second_x, taps } = await wait(page, 10);
  assert.ok(player.box[1] >= 9);
  assert.deepEqual([aim_y, second_x, taps], [-player.box[1], -player.box[1], 1]);
});

test("a gamepad of an unknown layout moves the player, and does not aim", async (t) => {
  const page = await openProbe(t);
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ index: 0, mapping: "", axes: [0, 1, -1, -1], buttons: [] }];
  });
  const { player, aim_y } = await wait(page, 10);
  assert.ok(player.box[1] >= 9);
  assert.equal(aim_y, 0);
});

test("a hidden page pauses, and lets go of its keys", async (t) => {
  const page = await open(t, PROBE);
  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await wait(page, 1);
  await page.keyboard.down("ArrowRight");
  await wait(page, 5);
  await hide(true);
  const paused = await report(page);
  await page.waitForTimeout(300);
  assert.deepEqual(await report(page), paused);
  await hide(false);
  assert.deepEqual((await wait(page, 10)).player, paused.player);
});

test("in a frame, the game takes the focus, and no key scrolls the host, even after a crash", async (t) => {
  const page = await open(t, framed(PROBE, 640, 400));
  const [game] = page.mainFrame().childFrames();
  await wait(game, 1);
  const pressAll = async () => {
    for (const key of ["ArrowDown", "ArrowRight", "Space", "PageDown", "End"]) {
      // The second is a repeat.
      for (const action of ["down", "down", "up"]) await page.keyboard[action](key);
    }
  };
  await pressAll();
  assert.equal((await wait(game, 20)).taps, 1);
  await page.keyboard.press("KeyV");
  await game.getByText("The game has crashed").waitFor();
  await pressAll();
  await page.waitForTimeout(300);
  assert.deepEqual(await page.evaluate("[scrollX, scrollY]"), [0, 0]);
});

test("in a frame that is refused the focus, the game waits for a click", async (t) => {
  const before = (page) => page.addInitScript("window.focus = () => {}; document.hasFocus = () => false");
  const page = await open(t, framed(PROBE, 640, 400), { before });
  const [game] = page.mainFrame().childFrames();
  await game.getByText("Click or tap to play").waitFor();
  await assertStill(game);
  assert.equal((await report(game)).tick, 0);
  await game.click("#screen");
  await page.keyboard.press("KeyZ");
  assert.equal((await wait(game, 5)).taps, 1);
});

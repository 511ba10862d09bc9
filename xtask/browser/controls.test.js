// Typed text, rebinding, the wheel, four gamepads and the second touch stick.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CONTROLS, framed, OUTPUT } from "./host.js";
import { DEVICES, fingers, hold, middle, open, pixel, report, wait } from "./rig.js";

const [PLAY, NAME, REBIND] = [0, 1, 2];

const until = (page, key, value) => page.waitForFunction(`jostle.report().${key} === ${value}`);
const focus = (page) => page.evaluate("document.activeElement.id");

async function openControls(t, options) {
  const page = await open(t, CONTROLS, options);
  await wait(page, 1);
  return page;
}

async function openName(t) {
  const page = await openControls(t);
  await page.keyboard.press("Enter");
  await page.locator("#typing:focus").waitFor();
  return page;
}

/** The text of the game's field, once all that was typed has arrived. */
async function name(page) {
  const letters = Object.entries(await wait(page, 8)).filter(([key]) => /^c\d$/.test(key));
  return String.fromCodePoint(...letters.map(([, code]) => code));
}

/** Gives a function that makes an input method compose a text. */
async function inputMethod(page) {
  const session = await page.context().newCDPSession(page);
  return (text) =>
    session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
}

/** Plugs in standard gamepads, each of which holds the button at that place. */
const gamepads = (page, ...held) =>
  page.evaluate((held) => {
    const buttons = (down) => Array.from({ length: 16 }, (_, at) => ({ pressed: at === down }));
    navigator.getGamepads = () =>
      held.map((down, index) => ({ index, axes: [], mapping: "standard", buttons: buttons(down) }));
  }, held);

test("keys type and edit, and press no button and none of the engine's keys", async (t) => {
  const page = await openName(t);
  await page.keyboard.type("Zm v-x");
  for (const key of ["Backspace", "Control+a", "Home", "Delete", "b", "Control+z", "End"])
    await page.keyboard.press(key);
  await page.click("#screen");
  await page.keyboard.insertText("é🦊");
  assert.equal(await name(page), "bm v-é🦊");
  const { taps, muted, screen } = await hold(page, "Escape", 5);
  assert.deepEqual([taps, muted, screen, await focus(page)], [0, 0, PLAY, ""]);
  assert.equal((await hold(page, "KeyZ", 2)).taps, 1);
});

test("the key that opened the field does not repeat into it, and a later one does", async (t) => {
  const page = await openControls(t);
  await page.keyboard.down("Enter");
  await page.locator("#typing:focus").waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  for (const action of ["down", "down", "up"]) await page.keyboard[action]("a");
  assert.deepEqual([await name(page), (await report(page)).screen], ["aa", NAME]);
});

test("a dead key and an input method compose, and type only what they finish", async (t) => {
  const page = await openName(t);
  const compose = await inputMethod(page);
  for (const [steps, finished] of [
    [["^"], "ê"],
    [["n", "に", "にほん", "日本"], "日本"],
    [["x", ""], ""],
  ]) {
    const before = await name(page);
    for (const step of steps) {
      await compose(step);
      await until(page, "composing", step.length);
    }
    assert.equal(await name(page), before);
    if (finished) await page.keyboard.insertText(finished);
    assert.deepEqual([await name(page), (await report(page)).composing], [before + finished, 0]);
  }
});

test("pasted text stays text, and too much of it is refused", async (t) => {
  const page = await openName(t);
  await page.keyboard.insertText("x".repeat(100_000));
  await page.keyboard.insertText("<b>\u0007&");
  assert.equal(await name(page), "<b>&");
});

test("on a phone, the text has the focus over the game's field, and a keyboard without key codes edits it", async (t) => {
  const page = await openControls(t, { device: DEVICES.portrait });
  await page.tap("[data-button=start]");
  await page.locator("#typing:focus").waitFor();
  const [input, field] = [await middle(page, "#typing"), await pixel(page, 160, 69)];
  assert.ok(Math.hypot(input.x - field.x, input.y - field.y) < 2);

  // The player has put the keyboard away, and a tap brings it back within that very event.
  await page.evaluate(() => {
    document.activeElement.blur();
    addEventListener("touchend", () => Object.assign(window, { focusInTap: document.activeElement.id }));
  });
  await page.touchscreen.tap(field.x, field.y);
  assert.equal(await page.evaluate("focusInTap"), "typing");

  await page.keyboard.insertText("Adx");
  await page.evaluate("document.execCommand('delete')");
  await (await inputMethod(page))("am");
  await until(page, "composing", 2);
  await page.screenshot({ path: join(OUTPUT, "controls-typing.png") });
  await page.tap("[data-button=a]");
  assert.deepEqual([await name(page), await focus(page)], ["Adam", ""]);

  // The input is new now, and Backspace must still reach the game's older text.
  await page.tap("[data-button=start]");
  await page.locator("#typing:focus").waitFor();
  await page.evaluate("document.execCommand('delete'); document.execCommand('delete')");
  assert.equal(await name(page), "Ad");
});

test("a key and a trigger are rebound, and stay so after a reload", async (t) => {
  const page = await openControls(t);
  assert.equal((await hold(page, "Tab", 2)).screen, REBIND);
  for (const press of [() => page.keyboard.press("KeyM"), () => gamepads(page, 7)]) {
    await page.keyboard.press("Enter");
    await until(page, "waits", 1);
    await press();
    await until(page, "waits", 0);
    // Keys press buttons again once a tick has asked for no press.
    await wait(page, 2);
  }
  const { taps, muted } = await wait(page, 40);
  assert.deepEqual([taps, muted], [0, 0]);
  await page.screenshot({ path: join(OUTPUT, "controls-rebind.png") });

  await page.reload();
  assert.equal((await hold(page, "KeyZ", 2)).taps, 0);
  assert.equal((await hold(page, "KeyM", 2)).taps, 1);
  for (const [button, taps] of [
    [0, 1],
    [7, 2],
  ]) {
    await gamepads(page, button);
    assert.equal((await wait(page, 5)).taps, taps);
  }
});

test("four gamepads are four players", async (t) => {
  const page = await openControls(t);
  await gamepads(page, 15, 14, 15, 14, 0);
  const { x1, x2, x3, x4, players, taps } = await wait(page, 10);
  assert.ok(x1 > 0);
  assert.deepEqual([x2, x3, x4, players, taps], [-x1, x1, -x1, 4, 0]);
});

test("the wheel counts notches, and is the browser's while the game does not read it", async (t) => {
  const page = await open(t, framed(CONTROLS, 640, 400));
  const [game] = page.mainFrame().childFrames();
  await wait(game, 1);
  await game.evaluate("taken = []; addEventListener('wheel', (event) => taken.push(event.defaultPrevented))");
  await page.mouse.click(300, 50, { button: "middle" });
  for (const [x, y] of [[0, 120], [0, 100], [-53, 0], ...Array(4).fill([0, 25])]) {
    await page.mouse.wheel(x, y);
    await wait(game, 2);
  }
  const { wheel_x, wheel_y, middle_clicks } = await wait(game, 5);
  assert.deepEqual([wheel_x, wheel_y, middle_clicks, await page.evaluate("scrollY")], [-1, 3, 1, 0]);
  await page.keyboard.press("Tab");
  await wait(game, 5);
  await page.mouse.wheel(0, 100);
  await game.waitForFunction("taken.length === 8");
  assert.deepEqual(await game.evaluate("taken"), [...Array(7).fill(true), false]);
});

for (const device of ["portrait", "landscape"]) {
  test(`one thumb moves while the other aims, and all the controls fit, in ${device}`, async (t) => {
    const page = await openControls(t, { device: DEVICES[device] });
    const [touch, cross, stick] = [await fingers(page), await middle(page, "#cross"), await middle(page, "#stick")];
    const right = { x: cross.x + 45, y: cross.y };
    await touch(right);
    await touch(right, stick);
    assert.equal((await wait(page, 3)).aim_x, 0);
    await touch(right, { x: stick.x + 20, y: stick.y });
    const half = await wait(page, 3);
    assert.ok(half.aim_x > 30 && half.aim_x < 50 && half.aim_y === 0, JSON.stringify(half));
    // The thumb strays over the buttons, and presses none.
    await touch(right, { x: stick.x - 30, y: stick.y - 100 });
    const { aim_x, aim_y, x1, taps } = await wait(page, 3);
    assert.ok(Math.hypot(aim_x + 29, aim_y + 96) < 2 && x1 > half.x1 && taps === 0, `${aim_x}, ${aim_y}`);
    await page.screenshot({ path: join(OUTPUT, `controls-${device}.png`) });
    await touch();
    assert.equal((await wait(page, 3)).aim_y, 0);

    // Even with every button, nothing lies outside the screen or over another control.
    const boxes = await page.evaluate(() => {
      for (const button of document.querySelectorAll("[data-button]")) button.hidden = false;
      return Array.from(document.querySelectorAll("[data-button], #cross, #stick"), (it) =>
        it.getBoundingClientRect().toJSON(),
      );
    });
    const { width, height } = DEVICES[device].viewport;
    for (const box of boxes) {
      assert.ok(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height, JSON.stringify(box));
      const overlaps = (it) => it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom;
      assert.equal(boxes.filter(overlaps).length, 1, JSON.stringify(box));
    }
  });
}

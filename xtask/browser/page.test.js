// The page itself, with a game that reports whatever reaches it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { DEVICES, OUTPUT, ROOT, TARGET, fingers, hold, middle, open, report, wait } from "./rig.js";

const PROBE = "web-probe/";
const [WIDTH, HEIGHT] = [101, 75];

test("a title stays text", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  assert.equal(await page.title(), "</title><b>Probe</b> & co");
});

test("each tap of a key counts once, however short", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup", "keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "KeyZ" }));
  });
  assert.equal((await wait(page, 6)).taps, 2);
});

for (const ratio of [1, 1.25, 1.5, 2.625, 3]) {
  test(`at a device pixel ratio of ${ratio}, every pixel is a sharp square of one size`, async (t) => {
    const page = await open(t, PROBE, { device: { viewport: { width: 616, height: 408 }, deviceScaleFactor: ratio } });
    await wait(page, 2);
    const shot = (await page.screenshot({ style: "#tools { visibility: hidden }" })).toString("base64");
    const lines = await page.evaluate(async (shot) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const line = (...area) => [...new Uint32Array(context.getImageData(...area).data.buffer)];
      return [line(0, picture.height >> 1, picture.width, 1), line(picture.width >> 1, 0, 1, picture.height)];
    }, shot);

    const scale = Math.floor((408 * ratio) / HEIGHT);
    for (const [line, pixels] of [[lines[0], WIDTH], [lines[1], HEIGHT]]) {
      const picture = line.filter((color) => color !== lines[0][0]);
      const [first, second] = [picture[0], picture[scale]];
      assert.notEqual(first, second);
      assert.deepEqual(picture, Array.from({ length: pixels * scale }, (_, at) => (Math.floor(at / scale) % 2 ? second : first)));
    }
  });
}

test("the pointer is in pixels of the frame", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  const { x, y, width } = await page.locator("#screen").boundingBox();
  await page.mouse.click(x + (30.5 * width) / WIDTH, y + (70.5 * width) / WIDTH);
  const { click_x, click_y } = await wait(page, 3);
  assert.deepEqual([click_x, click_y], [30, 70]);
});

test("two gamepads are two players, with sticks", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.evaluate(() => {
    const pad = (index, held, axes) => ({ index, axes, buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: at === held })) });
    navigator.getGamepads = () => [null, pad(1, 0, [0, 1, 0, -1]), pad(2, 14, [0, 0, 0, 0])];
  });
  const { player, aim_y, second_x, taps } = await wait(page, 10);
  assert.ok(player.box[1] >= 9);
  assert.deepEqual([aim_y, second_x, taps], [-player.box[1], -player.box[1], 1]);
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

test("sound starts at the first key, has its pitch, and can be muted", async (t) => {
  const listen = (page) =>
    page.addInitScript(() => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (destination) {
        connect.call(this, (window.ear ??= new AnalyserNode(this.context, { fftSize: 4096, smoothingTimeConstant: 0 })));
        return connect.call(this, destination);
      };
      window.pitch = () => {
        const levels = new Float32Array(ear.frequencyBinCount);
        ear.getFloatFrequencyData(levels);
        const loudest = Math.max(...levels);
        return loudest > -60 ? (levels.indexOf(loudest) * ear.context.sampleRate) / ear.fftSize : 0;
      };
    });
  const page = await open(t, PROBE, { before: listen });
  await wait(page, 10);
  assert.equal(await page.evaluate("window.ear"), undefined);
  await page.keyboard.press("KeyZ");
  await page.waitForFunction("window.ear && Math.abs(pitch() - 440) < 12");
  await page.click("#mute");
  await page.waitForFunction("pitch() === 0");
});

test("saved data survives a reload, and damaged data is set aside", async (t) => {
  const page = await open(t, PROBE);
  assert.equal((await wait(page, 1)).starts, 1);
  await page.reload();
  assert.equal((await wait(page, 35)).starts, 2);
  await page.evaluate(() => localStorage.setItem("jostle/probe/saved.json", "{cut of"));
  await page.reload();
  assert.equal((await wait(page, 35)).starts, 1);
  assert.ok((await page.evaluate(() => Object.values(localStorage))).includes("{cut of"));
});

test("blocked storage, sound and gamepads do not stop the game", async (t) => {
  const block = (page) =>
    page.addInitScript(() => {
      const get = () => {
        throw new DOMException("blocked", "SecurityError");
      };
      for (const name of ["localStorage", "AudioContext"]) Object.defineProperty(window, name, { get });
      navigator.getGamepads = get;
    });
  const page = await open(t, PROBE, { before: block });
  await wait(page, 1);
  assert.ok((await hold(page, "KeyD", 40)).player.box[0] >= 40);
});

const MODULE = readFileSync(join(TARGET, PROBE, "game.wasm.lzma"));
for (const [what, answer, words] of [
  ["is missing", { status: 404 }, /^game\.wasm\.lzma: 404/],
  ["is cut off", { body: MODULE.subarray(0, MODULE.length / 2) }, /cut off/],
  ["is damaged", { body: Buffer.from(MODULE).fill(7, 5000, 5004) }, /damaged|cut off/],
  ["is a host's error page", { body: "<!doctype html><title>Not found</title>" }, /no LZMA file/],
]) {
  test(`a page whose module ${what} says so`, async (t) => {
    const before = (page) => page.route("**/game.wasm.lzma", (route) => route.fulfill(answer));
    const page = await open(t, PROBE, { before, mayFail: true });
    await page.getByText("The game could not start").waitFor();
    assert.match(await page.innerText("#detail"), words);
  });
}

test("a wrong value in the address is named", async (t) => {
  const page = await open(t, `${PROBE}?seed=<i>x`);
  await page.getByText("seed=<i>x is not a whole number").waitFor();
});

test("a panic shows its message as text, and offers the replay that led to it", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.keyboard.press("KeyV");
  await page.getByText("<b>y</b> was pressed").waitFor();
  await page.screenshot({ path: join(OUTPUT, "panic.png") });
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#crash-replay")]);
  const { inputs, checks } = JSON.parse(readFileSync(await download.path(), "utf8"));
  const Y = 128;
  assert.deepEqual(inputs.at(-1), [1, Y]);
  assert.equal(atob(checks).length, inputs.reduce((sum, [ticks]) => sum + ticks, 0), "only the last tick never ended");
});

test("an error from a tick shows with its tick and its line", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.keyboard.press("KeyC");
  await page.getByText(/at tick \d+: x was pressed \(at .*probe\.rs:/).waitFor();
  await page.locator("#crash-replay").waitFor();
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

test("`jostle web --serve` serves the game on loopback, and nothing else", async (t) => {
  const args = ["web", "--example", "probe", "--output", join(OUTPUT, "served"), "--serve", "--port", "0"];
  const server = spawn(join(TARGET, "debug/jostle"), args, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill() && once(server, "exit"));
  let address;
  for await (address of createInterface(server.stdout)) if (address.startsWith("http")) break;
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await wait(await open(t, `${address}?seed=1`), 1)).game, "probe");
  assert.equal((await fetch(`${address}Cargo.toml`)).status, 404);
});

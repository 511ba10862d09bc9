// The page's picture, buttons and saved data, with a game that reports whatever reaches it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PROBE } from "./host.js";
import { DEVICES, hold, open, wait } from "./rig.js";

const [WIDTH, HEIGHT] = [101, 75];

test("a title and the labels of touch buttons stay text", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  assert.equal(await page.title(), "</title><b>Probe</b> & co");
  assert.deepEqual(await page.locator("#face b:not([hidden])").allTextContents(), ["B", "<i>Tap"]);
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
    for (const [line, pixels] of [
      [lines[0], WIDTH],
      [lines[1], HEIGHT],
    ]) {
      const picture = line.filter((color) => color !== lines[0][0]);
      const [first, second] = [picture[0], picture[scale]];
      assert.notEqual(first, second);
      assert.deepEqual(
        picture,
        Array.from({ length: pixels * scale }, (_, at) => (Math.floor(at / scale) % 2 ? second : first)),
      );
    }
  });
}

const phone = (width, height) => ({ ...DEVICES.portrait, viewport: { width, height } });
const desktop = (width, height) => ({ viewport: { width, height } });
for (const [device, fills] of [
  [phone(375, 667), true],
  [phone(667, 375), true],
  [phone(320, 454), true],
  [phone(568, 270), true],
  [desktop(1280, 720), false],
  [desktop(500, 800), false],
  [desktop(400, 140), true],
]) {
  const { width, height } = device.viewport;
  test(`at ${width}×${height}, every button fits a finger, and nothing covers the picture`, async (t) => {
    const page = await open(t, PROBE, { device });
    await wait(page, 2);
    const boxes = await page.$$eval("#screen, #tools > *, #cross, #middle b, #left b, #face", (all) =>
      all
        .filter((one) => one.checkVisibility())
        .map((one) => ({ name: one.id || one.textContent, ...one.getBoundingClientRect().toJSON() })),
    );
    assert.equal(boxes.length, device.hasTouch ? 8 : 4);
    for (const [index, one] of boxes.entries()) {
      assert.ok(one.width >= 44 && one.height >= 44, `${one.name} is too small`);
      assert.ok(
        one.left > -1 && one.top > -1 && one.right < width + 1 && one.bottom < height + 1,
        `${one.name} is cut off`,
      );
      for (const other of boxes.slice(index + 1)) {
        const gap = Math.max(
          one.left - other.right,
          other.left - one.right,
          one.top - other.bottom,
          other.top - one.bottom,
        );
        assert.ok(gap > -0.5, `${one.name} and ${other.name} overlap`);
      }
    }
    const [picture, room] = await Promise.all(["#screen", "#stage"].map((id) => page.locator(id).boundingBox()));
    assert.equal(Math.min(room.width - picture.width, room.height - picture.height) < 1, fills);
  });
}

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

const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("jostle/probe/saved.json"))?.values);

test("two tabs never overwrite each other's values", async (t) => {
  const first = await open(t, PROBE);
  await wait(first, 35);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await wait(second, 1);
  for (let taps = 0; taps < 3; taps++) await hold(second, "KeyZ", 2);
  await wait(second, 35);

  // The first tab still believes in one start and no taps.
  await first.bringToFront();
  assert.equal((await hold(first, "KeyZ", 35)).taps, 1);
  assert.deepEqual(await stored(first), { "most-taps@1": 3, "starts@1": 2 });
});

test("a value that a full storage refused is written later, after one warning", async (t) => {
  const page = await open(t, PROBE);
  const warnings = [];
  page.on("console", (message) => message.text().includes("storage") && warnings.push(message.text()));
  await wait(page, 35);
  await page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await hold(page, "KeyZ", 100);
  assert.equal((await stored(page))["most-taps@1"], 0);
  await page.evaluate("void (Storage.prototype.setItem = setItem)");
  await page.reload();
  assert.equal((await stored(page))["most-taps@1"], 1);
  assert.equal(warnings.length, 1);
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

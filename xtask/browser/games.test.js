// Each game on the site, played as people play it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { COMMAND, GAMES, jostle, OUTPUT } from "./host.js";
import { buttonsSoFar, DEVICES, fingers, hold, middle, open, pixel, report, wait } from "./rig.js";

const [UP, DOWN, LEFT, RIGHT, A] = [1, 2, 4, 8, 16];

/** The words on each game's touch buttons, and the pixels of its frame where its menus have these items. */
const TANK_MENUS = { start: [[160, 105]], resume: [160, 62], sound: [160, 82] };
const TOUCH = {
  wander: { labels: ["Dash", "Pause", "Switch"], start: [[100, 100]], resume: [160, 80], sound: [160, 120] },
  wick: {
    labels: ["Pause", "Pick"],
    start: [
      [170, 226],
      [100, 130],
    ],
    resume: [240, 143],
    sound: [240, 171],
  },
  reboot: { labels: ["Fire", "Pause"], ...TANK_MENUS },
  "zero-day": { labels: ["Dash", "Fire", "Pause"], ...TANK_MENUS },
};

test("the site's first page leads to every game, and a game leads back", async (t) => {
  const page = await open(t, "web/");
  await page.screenshot({ path: join(OUTPUT, "site.png") });
  const links = await page.$$eval("a", (links) => links.map((link) => link.getAttribute("href")));
  assert.deepEqual(links.sort(), GAMES.map((name) => `${name}/`).sort());
  await page.click("a");
  assert.equal((await wait(page, 1)).state, "title");
  await page.getByRole("link", { name: "All games" }).click();
  await page.waitForURL("**/web/");
});

for (const name of GAMES) {
  const level = `web/${name}/?level=1&seed=1`;

  test(`${name}: keys move the player, and the downloaded replay gives the same hash on the desktop`, async (t) => {
    const page = await open(t, `${level}&debug`);
    const before = await wait(page, 1);
    const after = await hold(page, "ArrowLeft", 20);
    assert.ok(after.player.box[0] < before.player.box[0], JSON.stringify([before, after]));
    for (const key of ["KeyZ", "KeyW", "KeyX", "ArrowRight"]) await hold(page, key, 15);
    await page.screenshot({ path: join(OUTPUT, `${name}-desktop.png`) });

    await page.keyboard.press("F2");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#replay")]);
    const file = join(OUTPUT, download.suggestedFilename());
    await download.saveAs(file);
    assert.deepEqual(jostle("replay", "--headless", file), await report(page));
  });

  test(`${name}: the best score survives a reload`, async (t) => {
    // The bot saves nothing, so its run is recorded, and then typed into the page at full speed.
    const file = join(OUTPUT, `${name}-bot.replay`);
    // Wick's bot tilts a stick, which no key can do.
    const player = name === "wick" ? ["--keys=left:60 :600"] : ["--bot", "--ticks=6000"];
    const { score } = jostle("play", name, "--headless", ...player, "--level=1", "--seed=1", "--record", file);
    const takeOverFrames = (page) =>
      page.addInitScript(() => (window.requestAnimationFrame = (frame) => (window.nextFrame = frame)));
    const page = await open(t, level, { before: takeOverFrames });
    await page.waitForFunction("window.jostle", undefined, { polling: 200 });
    await page.evaluate(
      (inputs) => {
        const keys = [
          "KeyW",
          "KeyS",
          "KeyA",
          "KeyD",
          "KeyZ",
          "KeyX",
          "KeyC",
          "KeyV",
          "KeyQ",
          "KeyE",
          "ShiftLeft",
          "Enter",
        ];
        let frames = 0;
        for (const [ticks, buttons = 0] of inputs) {
          for (const [bit, code] of keys.entries()) {
            dispatchEvent(new KeyboardEvent((buttons >> bit) & 1 ? "keydown" : "keyup", { code }));
          }
          for (let tick = 0; tick < ticks; tick++) nextFrame((++frames * 1000) / 60);
        }
      },
      JSON.parse(readFileSync(file, "utf8")).inputs,
    );
    await page.reload();
    await page.waitForFunction("window.jostle", undefined, { polling: 200 });
    const { start } = JSON.parse(await page.evaluate("jostle.replay()"));
    assert.ok(score > 0);
    assert.equal(start.saved["best@1"], score);

    // The game has taken the score in: without it, the same replay is another game at once.
    const replay = JSON.parse(await page.evaluate("jostle.replay()"));
    writeFileSync(file, JSON.stringify({ ...replay, start: { ...start, saved: {} } }));
    assert.match(spawnSync(COMMAND, ["replay", "--headless", file]).stderr.toString(), /differs/);
  });

  for (const held of ["portrait", "landscape"]) {
    test(`${name}: in ${held}, taps alone start, pause, mute and resume the game`, async (t) => {
      const page = await open(t, `web/${name}/`, { device: DEVICES[held] });
      const reach = (state) => page.waitForFunction(`jostle.report().state === "${state}"`);
      const choose = async (place) => {
        // A menu that has just opened may not take a choice yet.
        await wait(page, 45);
        const { x, y } = await pixel(page, ...place);
        await page.touchscreen.tap(x, y);
      };
      for (const place of TOUCH[name].start) await choose(place);
      await reach("playing");
      assert.deepEqual((await page.locator("[data-button]:visible").allTextContents()).sort(), TOUCH[name].labels);
      // The tank games show a briefing first, which cannot be paused.
      await wait(page, 150);
      await page.getByText("Pause").tap();
      await reach("paused");
      await choose(TOUCH[name].sound);
      await page.locator("#mute[aria-pressed=true]").waitFor();
      await choose(TOUCH[name].resume);
      await reach("playing");
    });

    test(`${name}: in ${held}, two fingers move and act at once, and a thumb slides`, async (t) => {
      const page = await open(t, level, { device: DEVICES[held] });
      const before = await wait(page, 1);
      const touch = await fingers(page);
      const way = (way) => middle(page, `[data-way=${way}]`);
      const [left, up, right, down, a] = [
        ...(await Promise.all(["left", "up", "right", "down"].map(way))),
        await middle(page, "[data-button=a]"),
      ];

      await touch(left);
      await wait(page, 5);
      await touch(left, a);
      assert.ok((await wait(page, 12)).player.box[0] < before.player.box[0]);
      await page.screenshot({ path: join(OUTPUT, `${name}-${held}.png`) });
      for (const thumb of [{ x: left.x, y: up.y }, up, right, down]) {
        await touch(thumb, a);
        await wait(page, 5);
      }
      await touch();
      await wait(page, 5);
      const expected = [0, LEFT, LEFT | A, LEFT | UP | A, UP | A, RIGHT | A, DOWN | A];
      const buttons = await buttonsSoFar(page);
      // The two fingers may lift a tick apart.
      assert.deepEqual([...buttons.slice(0, expected.length), buttons.at(-1)], [...expected, 0]);

      const boxes = await Promise.all(["#screen", "#cross", "#face"].map((id) => page.locator(id).boundingBox()));
      const { width, height } = page.viewportSize();
      for (const [index, one] of boxes.entries()) {
        assert.ok(one.x >= 0 && one.y >= 0 && one.x + one.width <= width && one.y + one.height <= height);
        const apart = (other) =>
          one.x >= other.x + other.width || other.x >= one.x + one.width || other.y >= one.y + one.height;
        assert.ok(boxes.slice(index + 1).every(apart), "the picture and the pads do not overlap");
      }
    });
  }

  test(`${name}: the time of a frame, with the CPU slowed four times`, async (t) => {
    const timeFrames = (page) =>
      page.addInitScript(() => {
        const request = requestAnimationFrame;
        window.times = [];
        window.requestAnimationFrame = (frame) =>
          request((time) => {
            const began = performance.now();
            frame(time);
            if (String(frame).includes("#frame")) times.push(performance.now() - began);
          });
      });
    const page = await open(t, `${level}&bot`, { device: DEVICES.portrait, before: timeFrames });
    await wait(page, 60);
    await page.keyboard.press("Equal");
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.evaluate("times = []");
    await wait(page, 300);
    const times = (await page.evaluate("times")).sort((one, other) => one - other);
    assert.ok(times.length > 0);
    const mean = times.reduce((sum, time) => sum + time) / times.length;
    t.diagnostic(`mean ${mean.toFixed(2)} ms, 99th percentile ${times[Math.floor(times.length * 0.99)].toFixed(1)} ms`);
  });
}

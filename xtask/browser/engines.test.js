// What must hold in every browser engine. The other files go deeper, in Chromium alone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { CONTROLS, framed, GAMES, jostle, ORIGIN, OUTPUT, PROBE } from "./host.js";
import { Browser, ENGINES, until } from "./webdriver.js";

const KEYS = {
  enter: "\uE006",
  backspace: "\uE003",
  left: "\uE012",
  right: "\uE014",
  down: "\uE015",
  pageDown: "\uE00F",
  escape: "\uE00C",
};

for (const engine of Object.keys(ENGINES)) {
  describe(engine, () => {
    const browser = new Browser();
    before(() => browser.start(engine));
    after(() => browser.stop());

    const report = async () => {
      const [failure, report] = await browser.evaluate(
        `[document.querySelector(".failed")?.innerText, window.jostle?.report()]`,
      );
      assert.ok(!failure, failure);
      return report;
    };
    const wait = async (ticks) => {
      const { tick } = await until("the game to start", report);
      await until(`${ticks} ticks`, async () => (await report()).tick >= tick + ticks);
      return report();
    };
    const hold = async (key, ticks) => {
      await browser.key("keyDown", key);
      if (ticks > 0) await wait(ticks);
      await browser.key("keyUp", key);
    };

    for (const name of GAMES) {
      test(`${name} loads, takes keys, and replays to the same hash on the desktop`, async (t) => {
        t.diagnostic(`version ${browser.version}`);
        await browser.open(`${ORIGIN}/web/${name}/?level=1&seed=1`);
        const before = await wait(1);
        await hold(KEYS.left, 20);
        assert.ok((await report()).player.box[0] < before.player.box[0]);
        for (const key of ["z", "w", "x", KEYS.right]) await hold(key, 30);
        writeFileSync(join(OUTPUT, `${name}-${engine}.png`), await browser.screenshot());

        await hold(KEYS.escape, 0);
        await until("the pause", async () => (await report()).state === "paused");
        const [replay, end] = await browser.evaluate("[jostle.replay(), jostle.report()]");
        const file = join(OUTPUT, `${name}-${engine}.replay`);
        writeFileSync(file, replay);
        assert.deepEqual(jostle("replay", "--headless", file), end);
      });
    }

    test("a PNG with an odd checksum and one with a colour key load as on the desktop", async () => {
      await browser.open(`${ORIGIN}/${PROBE}`);
      const { adler_zero, colour_key } = await wait(1);
      assert.deepEqual([adler_zero, colour_key], [64, 0]);
    });

    test("a click is the pointer, and saved data survives a reload", async () => {
      await browser.open(`${ORIGIN}/${PROBE}`);
      await wait(1);
      const { x, y, width } = await browser.evaluate(
        "document.querySelector('#screen').getBoundingClientRect().toJSON()",
      );
      await browser.click(x + (30.5 * width) / 101, y + (70.5 * width) / 101);
      const { click_x, click_y, starts } = await wait(35);
      assert.deepEqual([click_x, click_y], [30, 70]);
      await browser.send("POST", "refresh", {});
      assert.equal((await wait(1)).starts, starts + 1);
    });

    test("keys type into a text field, and press no button meanwhile", async () => {
      await browser.open(`${ORIGIN}/${CONTROLS}`);
      await wait(1);
      await hold(KEYS.enter, 0);
      await until("the field", () => browser.evaluate("document.activeElement.id === 'typing'"));
      for (const key of ["z", "x", KEYS.backspace, " ", "m", KEYS.left, "A", KEYS.enter]) await hold(key, 0);
      await until("the field to close", async () => (await report()).screen === 0);
      await wait(2);
      await hold("z", 3);
      const { c0, c1, c2, c3, c4, taps, muted } = await wait(3);
      assert.deepEqual([String.fromCodePoint(c0, c1, c2, c3), c4, taps, muted], ["z Am", undefined, 1, 0]);
    });

    test("in a frame, the game takes keys after a click, and they do not scroll the host", async () => {
      await browser.open(framed(PROBE, 640, 400));
      await browser.send("POST", "frame", { id: 0 });
      await until("the game to start", report);
      await browser.click(320, 200);
      for (const key of [KEYS.down, KEYS.pageDown, " "]) await hold(key, 10);
      const { player, taps } = await wait(10);
      assert.ok(player.box[1] >= 10);
      assert.equal(taps, 1);
      await browser.send("POST", "frame", { id: null });
      assert.equal(await browser.evaluate("scrollY"), 0);
    });
  });
}

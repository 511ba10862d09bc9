// The example `quest`, from its title to a save that outlives the page. It leaves a picture of each screen.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { OUTPUT } from "./host.js";
import { DEVICES, hold, open, pixel, report, wait } from "./rig.js";

const picture = (page, name) => page.screenshot({ path: join(OUTPUT, `quest-${name}.png`) });

/** Clicks or taps a pixel of the game's frame. */
async function point(page, x, y, isTouch) {
  const at = await pixel(page, x, y);
  await (isTouch ? page.touchscreen.tap(at.x, at.y) : page.mouse.click(at.x, at.y));
  await wait(page, 4);
}

for (const device of ["desktop", "portrait"]) {
  test(`a named game is saved, and loaded after a reload: ${device}`, async (t) => {
    const page = await open(t, "web-quest/", { device: DEVICES[device] });
    const choose = (x, y) => point(page, x, y, device !== "desktop");
    await wait(page, 2);
    await choose(160, 110);
    await picture(page, `${device}-options`);
    await choose(160, 150);
    await choose(160, 62);
    await page.keyboard.insertText("Zoë");
    await wait(page, 4);
    await picture(page, `${device}-name`);
    await hold(page, "Enter", 2);
    await hold(page, "ArrowUp", 2);
    await hold(page, "KeyZ", 110);
    await picture(page, `${device}-talk`);
    await hold(page, "KeyZ", 2);
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction("jostle.report().level === 2");
    await page.keyboard.up("ArrowRight");
    await hold(page, "Escape", 2);
    await choose(160, 86);
    await choose(160, 48);
    const saved = await wait(page, 40);
    await picture(page, `${device}-slots`);
    assert.match(await page.evaluate(() => localStorage["jostle/quest/slot-1-quest.json"]), /Zoë/);

    await page.reload();
    assert.equal((await wait(page, 2)).level, 1);
    await choose(160, 86);
    await choose(88, 48);
    const { level, player } = await report(page);
    assert.deepEqual([level, player], [2, saved.player]);
  });
}

// Times the frames of a game's bot in Chromium, one tick to a frame, at full speed and slowed four times.
// Usage: node time-frames.js 'web/wick/?level=9&seed=1', with a page below the target folder.

import { test } from "node:test";
import { open } from "./rig.js";

/** The frames that are left out while a crowd gathers and the code warms up, and those that are timed. */
const [WARM_UP, TIMED] = [400, 600];

for (const rate of [1, 4]) {
  test(`with the CPU's time multiplied by ${rate}`, async (t) => {
    const page = await open(t, `${process.argv[2]}&bot`, {
      before: (page) => page.addInitScript("window.requestAnimationFrame = (frame) => (window.nextFrame = frame)"),
    });
    await page.waitForFunction("window.jostle", undefined, { polling: 200 });
    /** @type {(first: number, count: number) => Promise<number[]>} */
    const run = (first, count) =>
      page.evaluate(`Array.from({ length: ${count} }, (_, frame) => {
        const began = performance.now();
        nextFrame(((${first} + frame) * 1000) / 60);
        return performance.now() - began;
      })`);
    await run(0, WARM_UP);
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
    const times = (await run(WARM_UP, TIMED)).sort((one, other) => one - other);
    const mean = times.reduce((sum, time) => sum + time) / TIMED;
    const [median, worst] = [0.5, 0.99].map((share) => times[Math.floor(TIMED * share)].toFixed(1));
    t.diagnostic(`mean ${mean.toFixed(1)} ms, median ${median} ms, 99th percentile ${worst} ms`);
    t.diagnostic(JSON.stringify(await page.evaluate("jostle.report()")));
  });
}

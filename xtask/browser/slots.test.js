// A whole game, saved to slots in the browser's storage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SLOTS } from "./host.js";
import { hold, open, wait } from "./rig.js";

const KEY = "jostle/dig/slot-1-dig.json";
const keys = (page) => page.evaluate(() => Object.keys(localStorage));

test("a slot is listed, loaded and deleted after a reload", async (t) => {
  const page = await open(t, SLOTS);
  await wait(page, 1);
  await hold(page, "ArrowDown", 3);
  const saved = await hold(page, "KeyZ", 35);
  assert.deepEqual(await keys(page), [KEY]);

  await page.reload();
  const fresh = await wait(page, 2);
  assert.equal(fresh.slots, 1);
  assert.notDeepEqual(fresh.player, saved.player);
  assert.deepEqual((await hold(page, "KeyX", 2)).player, saved.player);
  assert.equal((await hold(page, "KeyC", 35)).slots, 0);
  assert.deepEqual(await keys(page), []);
});

test("a damaged slot is an error, and is kept when the player saves over it", async (t) => {
  const page = await open(t, SLOTS);
  await wait(page, 1);
  await page.evaluate((key) => localStorage.setItem(key, "{cut of"), KEY);
  await page.reload();
  await wait(page, 1);
  const { slots, failed } = await hold(page, "KeyX", 2);
  assert.deepEqual([slots, failed], [1, 1]);
  await hold(page, "KeyZ", 35);
  assert.equal((await keys(page)).length, 2);
  assert.ok((await page.evaluate(() => Object.values(localStorage))).includes("{cut of"));
});

// The game that `jostle new` makes, as `jostle web` builds it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { OUTPUT, hold, open, wait } from "./rig.js";

test("a new game plays as it is", async (t) => {
  const page = await open(t, "web-starter/?seed=1");
  const before = await wait(page, 1);
  assert.deepEqual([before.game, before.state, before.lives], ["my-game", "playing", 3]);
  const after = await hold(page, "ArrowRight", 20);
  assert.ok(after.player.box[0] > before.player.box[0], JSON.stringify([before, after]));
  await page.screenshot({ path: join(OUTPUT, "starter.png") });
});

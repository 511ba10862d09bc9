// The game that `jostle new` makes, as `jostle web` builds it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { OUTPUT, TARGET } from "./host.js";
import { hold, open, wait } from "./rig.js";

test("a new game plays as it is", async (t) => {
  const page = await open(t, "web-starter/?seed=1");
  const before = await wait(page, 1);
  assert.deepEqual([before.game, before.state, before.lives], ["my-game", "playing", 3]);
  const after = await hold(page, "ArrowRight", 20);
  assert.ok(after.player.box[0] > before.player.box[0], JSON.stringify([before, after]));
  assert.ok(await page.isHidden("#back"), "a game that stands alone links to no list");
  await page.screenshot({ path: join(OUTPUT, "starter.png") });
});

test("a new game stores its data under its id, apart from a stranger's game of the same name", async (t) => {
  const source = readFileSync(join(TARGET, "scratch/browser/my-game/src/main.rs"), "utf8");
  const [, id] = source.match(/\.id\("([\w-]+)"\)/);
  const page = await open(t, "web-starter/");
  await wait(page, 1);
  await page.click("#mute");
  assert.deepEqual(await page.evaluate("Object.keys(localStorage)"), [`jostle/my-game-${id}/saved.json`]);
});

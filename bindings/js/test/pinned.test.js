// The long mixed simulation of `crates/collide/tests/world/state.rs`, played through the package alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHECKOUT } from "./checkout.js";
import { Dice, lively, PEN } from "./rooms.js";
import { compareIds, RustHash } from "./rust-hash.js";

/** Plays one tick. It gives the events of a single move, if one was made, and what the step and two queries told. */
function play(dice, world, ids) {
  const [one, from] = [dice.int(1, ids.length - 1), dice.point(0, PEN)];
  world.setVelocity(ids[one], ...dice.delta(dice.pick(2, 6, 60)));
  const action = dice.int(0, 19);
  if (action === 0) world.teleport(ids[one], ...from);
  if (action === 1) world.unstick(ids[one]);
  const moved = action === 2 ? world.moveBody(ids[0], ...dice.delta(9)).events : [];
  if (action === 3) {
    world.removeBody(ids[one]);
    const options = { response: dice.pick("slide", "bounce", "cross", "vanish"), mass: 2 };
    ids[one] = world.addBody({ ...dice.hitbox(PEN, 12), ...options, data: { tag: one, ...options } });
  }
  world.step();
  const ray = world.ray(...from, ...dice.delta(90).map((part, axis) => from[axis] + part));
  return { moved, events: world.events(), impacts: [ray, world.cast(dice.hitbox(PEN, 6), ...dice.delta(90))] };
}

test("8,000 ticks of all that a game might do reach the crate's pinned hash", () => {
  let all = 0n;
  for (let seed = 0; seed < 8; seed++) {
    const dice = new Dice(seed);
    const { world, ids } = lively(dice);
    const [pair, inside] = [ids.slice(1, 3), new Map()];
    for (let tick = 0; tick < 1000; tick++) {
      const { moved, events, impacts } = play(dice, world, ids);
      for (const { kind, body, other } of [...moved, ...events]) {
        if (kind === "enter") inside.set(`${body} ${other}`, [body, other]);
        if (kind === "exit") inside.delete(`${body} ${other}`);
      }
      const told = new RustHash();
      told.list(events, (event) => told.event(event)).list(impacts, (hit) => told.impact(hit));
      const ignored = pair.every((id) => world.has(id)) ? [pair] : [];
      const sorted = [...inside.values()].sort((a, b) => compareIds(a[0], b[0]) || compareIds(a[1], b[1]));
      all = new RustHash().long(all).long(told.finish()).world(world, ignored, sorted).finish();
    }
  }
  const source = readFileSync(`${CHECKOUT}/crates/collide/tests/world/state.rs`, "utf8");
  assert.equal(all, BigInt(source.match(/PINNED: u64 = (\w+);/)[1].replaceAll("_", "")));
});

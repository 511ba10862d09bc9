// A world as a value: clones, saving, and memory.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { World } from "jostle-collide";
import { CHECKOUT } from "./checkout.js";
import { Dice, lively } from "./rooms.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("a clone, a copy and a loaded world go on as the original does", () => {
  const dice = new Dice(3);
  const { world, ids } = lively(dice);
  world.setVelocities(
    ids,
    ids.flatMap(() => dice.delta(6)),
  );
  const [copy, start] = [lively(dice).world, world.hash()];
  copy.copyFrom(world);
  const ends = [world.clone(), copy, World.load(world.save().buffer), world].map((each) => {
    assert.equal(each.hash(), start);
    for (let tick = 0; tick < 50; tick++) each.step();
    return [each.hash(), each.events(), each.data(ids[0])];
  });
  assert.notEqual(ends[0][0], start);
  for (const end of ends) assert.deepEqual(end, ends[0]);
});

test("the first saved format opens, with the hash that it has in Rust", () => {
  const world = World.load(readFileSync(`${CHECKOUT}/bindings/saved-1.bin`));
  const [hero] = world.bodies();
  assert.deepEqual([world.data(hero), world.groups(hero)], [{ name: "héro", lives: 3 }, ["heroes"]]);
  const made = new World();
  made.addGrid({ rows: [".#~"] });
  made.addWall({ circle: [8, 40, 4], sensor: true });
  made.addBody({ box: [0, 0, 8, 8], group: "heroes", moves: "swim", velocity: [0.5, 0] });
  assert.deepEqual([world.hash(), made.hash()], [0xb02fda4922c3f6afn, 0xb02fda4922c3f6afn]);
});

test("a value that JSON would spoil is refused, unless it is converted", () => {
  const loop = {};
  loop.self = loop;
  for (const data of [new Map(), Number.NaN, { hit() {} }, [undefined], 1n, new Date(), loop]) {
    const world = new World();
    const body = world.addBody({ box: [0, 0, 1, 1], data });
    assert.throws(() => world.save(), { name: "TypeError", message: /^the data of body 1 holds .*give save\(\) a/ });
    assert.equal(
      World.load(
        world.save(() => "key"),
        (key) => key === "key" && data,
      ).data(body),
      data,
    );
  }
});

test("a damaged world is an error or a world that works", () => {
  const saved = lively(new Dice(1)).world.save(() => undefined);
  for (let place = 0; place < saved.length; place++) {
    assert.throws(() => World.load(saved.subarray(0, place)), RangeError);
    try {
      World.load(saved.with(place, saved[place] ^ (1 << (place % 8)))).step();
    } catch (error) {
      assert.ok(error instanceof RangeError, error);
    }
  }
});

test("a world lets go of the values of removed things, with steps or without", async () => {
  for (const tick of [(world) => world.step(), (world, hero) => world.moveBody(hero, 0, 0)]) {
    const world = new World();
    const hero = world.addBody({ box: [0, 0, 1, 1] });
    const shot = world.addBody({ box: [9, 0, 1, 1], data: {} });
    const values = [shot, world.attach(shot, { box: [0, 0, 1, 1], data: {} })].map((id) => new WeakRef(world.data(id)));
    world.removeBody(shot);
    tick(world, hero);
    tick(world, hero);
    await setImmediate();
    collectGarbage();
    assert.deepEqual([values.map((value) => value.deref()), world.has(hero)], [[undefined, undefined], true]);
  }
});

test("one loop can drop more worlds than a module's memory holds", () => {
  const kept = new World();
  const hero = kept.addBody({ box: [0, 0, 4, 4], data: "hero" });
  // Each mask takes 2 MiB, so all of them take more than the 4 GiB of one module.
  kept.addWall({ mask: { at: [10, 0], rows: ["#".repeat(4096), ...Array(4095).fill("#")] } });
  let source = kept;
  for (let count = 0; count < 2200; count++) source = source.clone();
  kept.copyFrom(source);
  assert.deepEqual([kept.hash(), kept.moveBody(hero, 99, 0).x, source.data(hero)], [source.hash(), 6, "hero"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "jostle-collide";

const world = new World();
const box = [0, 0, 8, 8];
const [hero, gone, far] = [0, 20, 1_999_999].map((x) => world.addBody({ box: [x, 0, 8, 8], data: x }));
const sword = world.attach(far, { box: [0, 100, 1, 1] });
const [wall, grid] = [world.addWall({ box: [100, 0, 1, 64] }), world.addGrid({ at: [0, 200], rows: ["#."] })];
world.removeBody(gone);
const groups = Array.from({ length: 32 }, (_, number) => `g${number}`);

const WRONG_TYPES = {
  'dx is "5", but must be a number': () => world.moveBody(hero, "5", 0),
  "dy is undefined": () => world.moveBody(hero, 5),
  "dx is [5, 0]": () => world.moveBody(hero, [5, 0]),
  "body is 2, but must be the id of a body, not of a wall": () => world.moveBody(wall, 1, 0),
  "body is null": () => world.position(null),
  "body is 1.5": () => world.removeBody(1.5),
  "the options is undefined": () => world.addBody(),
  'unknown option "mas": the options are box, circle': () => world.addBody({ box, mas: 1 }),
  'unknown option "oneWay"': () => world.addWall({ box, oneWay: [0, 1] }),
  'unknown option "sensor"': () => world.atPoint(0, 0, { sensor: true }),
  "but has box and circle": () => world.addBody({ box, circle: [0, 0, 1] }),
  "exactly one of box, circle, polygon, chain, mask, but has none": () => world.addWall({}),
  "box is [0, 0, 8], but must be an array of 4 numbers": () => world.addBody({ box: [0, 0, 8] }),
  "box[2] is 8n": () => world.addBody({ box: [0, 0, 8n, 8] }),
  "polygon[1] is an object": () => world.addWall({ polygon: [[0, 0], { x: 1, y: 1 }] }),
  "sensor is 1, but must be true or false": () => world.addWall({ box, group: "new", sensor: 1 }),
  "group is 3": () => world.addBody({ box, group: 3 }),
  "against is an instance of Map": () => world.addBody({ box, against: new Map() }),
  "name is 7": () => world.addBody({ box, name: 7 }),
  "needs solid or tiles": () => world.addGrid({ rows: [[1]] }),
  "either rows, or cells and columns": () => world.addGrid({ solid: [1] }),
  'a key of tiles is "rock"': () => world.addGrid({ rows: [[1]], tiles: { rock: {} } }),
  'tiles[1] has the unknown option "solid"': () => world.addGrid({ rows: [[1]], tiles: { 1: { solid: true } } }),
  "rows[0] is 1": () => world.addGrid({ rows: [1, 0], solid: [1] }),
  "bodies[1] is 2": () => world.setVelocities([hero, wall], [1, 1, 1, 1]),
  "step() takes no time": () => world.step(1 / 60),
  "takes no options": () => new World({ gravity: 1 }),
  "source is an object": () => world.copyFrom({}),
  'the saved world is "text"': () => World.load("text"),
};

const OUT_OF_RANGE = {
  "dx is NaN, but must be a number": () => world.moveBody(hero, Number.NaN, 0),
  "box[1] is Infinity": () => world.addBody({ box: [0, 1 / 0, 8, 8] }),
  "x is 1e+300": () => world.teleport(hero, 1e300, 0),
  "x is 3000000, but must be from -2000000 to 2000000": () => world.teleport(hero, 3e6, 0),
  "the move along y is 40000": () => world.setVelocity(hero, 0, 40_000),
  "the width is -1": () => world.addBody({ box: [0, 0, -1, 8], group: "new" }),
  "nudge is -2": () => world.setNudge(hero, -2),
  "mass is 0.5, but must be a whole number": () => world.addBody({ box, mass: 0.5 }),
  'response is "slid", but must be one of "ignore"': () => world.addBody({ box, response: "slid" }),
  'against.new is "x"': () => world.addBody({ box, against: { new: "x" } }),
  'the group "g31" is past the limit of 32 groups': () => world.setGroups(hero, groups),
  "body 5 is not in this world": () => world.moveBody(gone, 1, 0),
  "body 5 is not in this world: has": () => world.data(gone),
  "body 5 is not in this world: has it": () => world.setVelocities([hero, gone], [1, 1, 1, 1]),
  "grid 7 is not in this world": () => world.cell(7, 0, 0),
  "body 9 would move past": () => world.moveBody(far, 5, 0),
  "body 13 would move past": () => world.setPositions([hero, far], [5, 5, 0, 1_999_999]),
  "body 13 is attached": () => world.setVelocity(sword, 1, 0),
  "velocities[3] is NaN": () => world.setVelocities([hero, far], Float64Array.of(1, 1, 1, Number.NaN)),
  "velocities has 3 numbers, but 1 bodies need 2": () => world.setVelocities([hero], [1, 1, 1]),
  "a polygon needs 3": () => world.addWall({ polygon: [] }),
  "crosses itself": () =>
    world.addWall({
      polygon: [
        [0, 0],
        [9, 9],
        [9, 0],
        [0, 9],
      ],
    }),
  "one_way is [0, 0], but must be a direction": () => world.addWall({ box, one_way: [0, 0] }),
  'rows[0][1] is "x"': () => world.addGrid({ rows: ["#x"] }),
  "rows[0][0] is -1": () => world.addGrid({ rows: [[-1]], solid: [1] }),
  "cells[1] is 65536": () => world.addGrid({ cells: [0, 65_536], columns: 2, solid: [1] }),
  "3 cells do not fill rows of 2": () => world.addGrid({ cells: [0, 0, 0], columns: 2, solid: [1] }),
  "cells in rows is 400000000": () => world.addGrid({ rows: Array(20_000).fill(".".repeat(20_000)) }),
  "a cell's width is 0": () => world.addGrid({ tile: 0, rows: ["#"] }),
  "no cell at column 2, row 0": () => world.setCell(grid, 2, 0, 1),
  "tile.drift is [40000, 0]": () => world.setTile(grid, 1, { box, drift: [40_000, 0] }),
  "not a saved world": () => World.load(new Uint8Array(9)),
};

for (const [type, cases] of [
  [TypeError, WRONG_TYPES],
  [RangeError, OUT_OF_RANGE],
]) {
  for (const [message, call] of Object.entries(cases)) {
    test(`${type.name}: ${message}`, () => {
      const before = world.save();
      assert.throws(call, (error) => error instanceof type && error.message.includes(message));
      assert.deepEqual(world.save(), before);
      assert.equal(world.testMove(hero, 500, 0).x, 92);
    });
  }
}

test("a step that is refused moves nothing", () => {
  const copy = world.clone();
  copy.setVelocities([hero, far], [1, 0, 5, 0]);
  const before = copy.hash();
  assert.throws(() => copy.step(), { name: "RangeError", message: "body 9 would move past ±2000000 px" });
  assert.deepEqual([copy.hash(), copy.events()], [before, []]);
});

// Each scene's walls, bodies and grid go into the package as they stand in the file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { World } from "jostle-collide";
import { CHECKOUT, JOSTLE } from "./checkout.js";

const short = (number) => Math.round(number * 1e8) / 1e8 + 0;
const pair = ({ x, y }) => [short(x), short(y)];
const order = (a, b) => (a < b ? -1 : +(a > b));

function simulate({ grid, walls = [], bodies = [], ticks = [], rays = [] }) {
  const world = new World();
  if (grid) world.addGrid({ name: "grid", ...grid });
  for (const [number, wall] of walls.entries()) world.addWall({ name: `wall${number}`, ...wall });
  const ids = Object.fromEntries(bodies.map((body) => [body.name, world.addBody(body)]));
  const positions = () => Object.fromEntries(Object.entries(ids).map(([name, id]) => [name, pair(world.position(id))]));
  const [events, trace] = [[], []];
  for (const { move, unstick } of ticks.flatMap((tick) => Array(tick.repeat ?? 1).fill(tick))) {
    for (const name of unstick ?? []) world.unstick(ids[name]);
    if (move || !unstick) {
      for (const [name, id] of Object.entries(ids)) world.setVelocity(id, ...(move?.[name] ?? [0, 0]));
      world.step();
      const sorted = world
        .events()
        .sort((a, b) => a.time - b.time || order(a.data, b.data) || order(a.otherData, b.otherData));
      events.push(...sorted.map((event) => describe(trace.length, event)));
    }
    trace.push(positions());
  }
  const impacts = rays.map(({ from, to }) => world.ray(...from, ...to, { ignore: "water" }));
  const hits = impacts.map((hit) => hit && { at: pair(hit), normal: pair(hit.normal), with: hit.data });
  return { bodies: positions(), events, rays: hits, trace };
}

function describe(tick, { time, kind, data, otherData, normal, cells }) {
  return {
    ...{ tick, time: short(time), kind, body: data, with: otherData },
    ...((normal.x !== 0 || normal.y !== 0) && { normal: pair(normal) }),
    ...(cells.length > 0 && { cells: cells.map(({ column, row }) => [column, row]) }),
  };
}

const names = readdirSync(`${CHECKOUT}/scenes`, { recursive: true }).filter((name) => name.endsWith(".json"));
assert.ok(names.length > 70);
for (const name of names) {
  test(`${name} ends as in jostle sim`, () => {
    const file = `${CHECKOUT}/scenes/${name}`;
    assert.deepEqual(
      simulate(JSON.parse(readFileSync(file))),
      JSON.parse(execFileSync(JOSTLE, ["sim", "--trace", file])),
    );
  });
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "jostle-collide";

const kinds = (events) => events.map(({ kind, data, otherData }) => [kind, data, otherData]);

test("a fast shot stops flush at a thin wall", () => {
  const world = new World();
  const wall = world.addWall({ box: [100, 0, 1, 64], data: "wall" });
  const shot = world.addBody({ box: [0, 30, 4, 4], data: "shot" });
  const tested = world.testMove(shot, 128, 0);
  assert.deepEqual(world.position(shot), { x: 0, y: 30 });
  const hit = { kind: "hit", time: 0.75, body: shot, data: "shot", other: wall, otherData: "wall", x: 96, y: 30 };
  const events = [{ ...hit, normal: { x: -1, y: 0 }, response: "slide", cells: [] }];
  assert.deepEqual(tested, { x: 96, y: 30, velocity: { x: 128, y: 0 }, events });
  assert.deepEqual(world.moveBody(shot, 128, 0), tested);
  assert.deepEqual([world.position(shot), world.typeOf(wall)], [{ x: 96, y: 30 }, "wall"]);
});

test("rows, flat cells and signs make the same grid", () => {
  const grids = [
    { rows: [[0, 1], [1]], solid: [1] },
    { rows: [Uint8Array.of(0, 1), Float32Array.of(1, 0)], tiles: { 1: {} } },
    { cells: Uint32Array.of(0, 1, 1, 0), columns: 2, solid: Int16Array.of(1), tile: [16, 16] },
    { rows: [".#", "#"] },
  ];
  const hashes = grids.map((grid) => {
    const world = new World();
    world.addGrid(grid);
    return world.hash();
  });
  assert.equal(new Set(hashes).size, 1);
  assert.notEqual(hashes[0], new World().hash());
});

test("cells and tiles can be read and changed", () => {
  const world = new World();
  const tiles = { 2: { box: [4, 0, 4, 8] }, 3: { shapes: [], group: "mud" }, 4: { drift: [0, 1] } };
  const grid = world.addGrid({ tile: 8, at: [8, 0], rows: [[3, 1, 2, 4]], solid: [1], tiles });
  const hero = world.addBody({ box: [0, 0, 4, 4] });
  assert.deepEqual(world.moveBody(hero, 99, 0).events[0].cells, [{ column: 1, row: 0, kind: 1 }]);
  const mud = { id: grid, data: undefined, cell: { column: 0, row: 0, kind: 3 }, groups: ["mud"], sensor: false };
  assert.deepEqual([world.terrain(hero, "mud"), world.terrain(hero, "ice")], [[mud], []]);
  world.setCell(grid, 1, 0, 0);
  assert.equal(world.moveBody(hero, 99, 0).x, 24);
  world.setTile(grid, 2, { sensor: true });
  assert.equal(world.moveBody(hero, 10, 0).events[0].kind, "enter");
  assert.deepEqual([world.floor(hero).cell.kind, world.moveBody(hero, 0, 0).y], [4, 1]);
  assert.deepEqual([world.cell(grid, 2, 0), world.cell(grid, -1, 0), world.cellAt(grid, 0, 0)], [2, null, null]);
  assert.deepEqual(world.cellAt(grid, 17, 1), { column: 1, row: 0, kind: 0 });
  assert.deepEqual(world.cellBounds(grid, 1, 0), [16, 0, 8, 8]);
  world.removeGrid(grid);
  assert.deepEqual([world.grids(), world.floor(hero)], [[], null]);
});

test("each setter does what its option does", () => {
  const changes = [
    [{ group: ["a", "b"] }, (world, body) => world.setGroups(body, ["a", "b"])],
    [{ response: "stop" }, (world, body) => world.setResponse(body, "stop")],
    [{ against: { a: "cross" } }, (world, body) => world.setResponse(body, "cross", "a")],
    [{ moves: "fly" }, (world, body) => world.setResponse(body, "ignore", "water")],
    [{ velocity: [1, 2] }, (world, body) => world.setVelocity(body, 1, 2)],
    [{ box: [5, 6, 8, 8] }, (world, body) => world.teleport(body, 5, 6)],
    [{ box: undefined, circle: [1, 2, 3] }, (world, body) => world.setHitbox(body, { circle: [1, 2, 3] })],
    [{ mass: 2 ** 32 - 1 }, (world, body) => world.setMass(body, 2 ** 32 - 1)],
    [{ nudge: 2 }, (world, body) => world.setNudge(body, 2)],
    [{ soft: 2 }, (world, body) => world.setSoft(body, 2)],
    [{ queues: true }, (world, body) => world.setQueues(body, true)],
    [{ carries: "a" }, (world, body) => world.setCarries(body, "a")],
    [{ drift: [1, 2] }, (world, body) => world.setDrift(body, 1, 2)],
  ];
  for (const [options, change] of changes) {
    const [made, changed] = [new World(), new World()];
    made.addBody({ box: [0, 0, 8, 8], ...options });
    const body = changed.addBody({ box: [0, 0, 8, 8] });
    assert.notEqual(changed.hash(), made.hash());
    change(changed, body);
    assert.deepEqual(changed.save(), made.save(), JSON.stringify(options));
  }
});

test("a body can be read, switched off and made to ignore another", () => {
  const world = new World();
  const ball = world.addBody({ circle: [4, 4, 4], group: ["ball", "toy"], response: "bounce", velocity: [8, 0] });
  const post = world.addBody({ box: [12, -8, 8, 24], events: false });
  world.step();
  assert.deepEqual([world.velocity(ball), world.hitbox(ball)], [{ x: -8, y: 0 }, { circle: [4, 4, 4] }]);
  assert.deepEqual(
    [world.bounds(ball), world.groups(ball)],
    [
      [0, 0, 8, 8],
      ["ball", "toy"],
    ],
  );
  assert.deepEqual([world.events(ball), world.events(post)], [world.events(), []]);
  world.ignorePair(ball, post);
  assert.equal(world.testMove(ball, 40, 0).x, 44);
  world.ignorePair(ball, post, false);
  assert.notEqual(world.testMove(ball, 40, 0).x, 44);
  world.setActive(post, false);
  assert.deepEqual([world.isActive(post), world.testMove(ball, 40, 0).x], [false, 44]);
});

test("queries find what their filter lets through", () => {
  const world = new World();
  const hero = world.addBody({ box: [0, 0, 8, 8], name: "hero" });
  const bat = world.addBody({ circle: [8, 4, 3], group: "enemy", name: "bat" });
  world.addWall({ box: [0, 0, 30, 8], sensor: true, name: "zone" });
  const wall = world.addWall({ box: [20, 0, 4, 8], name: "wall" });
  const names = (filter) => world.overlapping({ box: [0, 0, 40, 8] }, filter).map((found) => found.data);
  assert.deepEqual(names(), ["hero", "bat", "wall"]);
  assert.deepEqual([names({ group: "enemy" }), names({ group: "unused" })], [["bat"], []]);
  assert.deepEqual(names({ ignore: "enemy", without: hero }), ["wall"]);
  assert.deepEqual(
    [names({ solids: false }), names({ bodies: false, sensors: true })],
    [
      ["hero", "bat"],
      ["zone", "wall"],
    ],
  );
  assert.deepEqual([world.atPoint(21, 1)[0].id, world.isFree({ circle: [15, 4, 2] })], [wall, true]);
  assert.deepEqual(world.overlappingPairs(), [[hero, bat]]);
  const found = { id: wall, data: "wall", cell: null, groups: ["default"], sensor: false };
  assert.deepEqual(world.ray(12, 4, 28, 4), { ...found, time: 0.5, x: 20, y: 4, normal: { x: -1, y: 0 } });
  assert.deepEqual([world.cast({ box: [12, 0, 4, 4] }, 99, 0).x, world.ray(0, 20, 9, 20)], [16, null]);
});

test("shapes come back as they went in, and those of tiles in their places", () => {
  const world = new World();
  const mask = { at: [1, 2], rows: [`#${".".repeat(38)}#`, `.#${".".repeat(38)}`] };
  for (const shape of [
    { box: [1, 2, 3, 4] },
    { circle: [1, 2, 3] },
    {
      chain: [
        [0, 0],
        [5, 7],
      ],
    },
    { mask },
  ]) {
    assert.deepEqual(world.shape(world.addWall(shape)), shape);
  }
  world.addGrid({ at: [100, 0], rows: [[0, 7]], tiles: { 7: { circle: [8, 8, 4] } } });
  assert.deepEqual(
    world.shapes([100, 0, 64, 16]).map((it) => it.shape),
    [{ circle: [124, 8, 4] }],
  );
});

test("a crowd's velocities and positions go in and out at once", () => {
  const world = new World();
  const ids = Array.from({ length: 5000 }, (_, place) => world.addBody({ box: [0, 0, 4, 4], data: place }));
  world.setPositions(
    ids,
    ids.flatMap((_, place) => [0, place * 8]),
  );
  const velocities = Float32Array.from(ids.flatMap((_, place) => [place / 256, 0]));
  world.setVelocities(Float64Array.from(ids), velocities);
  world.step();
  const positions = world.positions(ids);
  world.step();
  assert.deepEqual(positions, Float64Array.from(ids.flatMap((_, place) => [place / 256, place * 8])));
  assert.deepEqual([world.velocities(ids), world.positions([])], [Float64Array.from(velocities), new Float64Array()]);
});

test("the exits of removed things still carry their values", () => {
  const world = new World();
  const hero = world.addBody({ box: [0, 0, 8, 8], name: "hero" });
  const knight = world.addBody({ box: [20, 0, 8, 8], name: "knight" });
  const sword = world.attach(knight, { box: [-16, 0, 8, 8], name: "sword" });
  assert.deepEqual(world.attached(knight), [sword]);
  world.step();
  world.removeBody(knight);
  const exits = [
    ["exit", "hero", "sword"],
    ["exit", "sword", "hero"],
  ];
  for (const copy of [world.clone(), World.load(world.save())]) {
    copy.step();
    copy.moveBody(hero, 1, 0);
    assert.deepEqual(kinds(copy.events()), exits);
  }
  assert.deepEqual(kinds(world.moveBody(hero, 1, 0).events), exits);
  assert.deepEqual(
    kinds(world.events()),
    exits.map(([, ...both]) => ["enter", ...both]),
  );
  assert.deepEqual([world.has(sword), world.bodies()], [false, [hero]]);
});

test("an id never names a later body", () => {
  const world = new World();
  const ids = Array.from({ length: 1000 }, (_, data) => {
    for (const body of world.bodies()) world.removeBody(body);
    return world.addBody({ box: [data, 0, 1, 1], data });
  });
  assert.deepEqual(
    ids.filter((id) => world.has(id)),
    [ids[999]],
  );
  assert.deepEqual([world.data(ids[999]), world.position(ids[999]).x], [999, 999]);
});

test("each body gets its own events of the last step, in order", () => {
  const world = new World();
  world.addGrid({ rows: ["####", "#..#", "#..#", "####"] });
  const ids = [1, 2, 3].map((n) =>
    world.addBody({ box: [14 + 6 * n, 20, 4, 4], velocity: [9 * n, 40], response: "bounce" }),
  );
  for (let tick = 0; tick < 9; tick++) {
    world.step();
    assert.ok(world.events().length >= 3);
    for (const id of ids)
      assert.deepEqual(
        world.events(id),
        world.events().filter((event) => event.body === id),
      );
  }
});

// The random rooms of `crates/collide/tests/world/rooms.rs`, made through the package. Each throw of the dice must come
// in the same order as there.

import { World } from "jostle-collide";

export const PEN = 96;
const times = (length, make) => Array.from({ length }, (_, number) => make(number));

export class Dice {
  constructor(seed) {
    this.state = BigInt.asUintN(64, BigInt(seed) * 0x9e3779b97f4a7c15n) ^ 0x12345678n;
    this.grain = [256, 1024, 512, 1][seed % 4] / 256;
  }

  int(low, high) {
    this.state = BigInt.asUintN(64, this.state * 6364136223846793005n + 1442695040888963407n);
    return low + Number(((this.state >> 32n) * BigInt(high - low + 1)) >> 32n);
  }

  oneIn = (count) => this.int(1, count) === 1;
  pick = (...choices) => choices[this.int(0, choices.length - 1)];
  px = (low, high) => this.int(Math.trunc(low / this.grain), Math.trunc(high / this.grain)) * this.grain;
  size = (most) => Math.max(this.px(0, most), this.grain);
  point = (low, high) => [this.px(low, high), this.px(low, high)];

  delta(most) {
    const [x, y] = this.point(-most, most);
    return this.pick([x, y], [x, y], [x, y], [x, x], [x, -x], [x, 0], [0, y]);
  }

  hitbox(room, most) {
    if (this.oneIn(2)) return { box: [...this.point(0, room), this.size(most), this.size(most)] };
    return { circle: [...this.point(0, room), this.size(most >> 1)] };
  }

  /** Gives the shape in the standard form that a world keeps it in. */
  shape(room, most) {
    for (const world = new World(); ; ) {
      const at = this.point(0, room);
      const points = times(this.int(3, 6), () => this.point(-most, most).map((part, axis) => at[axis] + part));
      const hitbox = () => this.hitbox(room, most);
      const polygon = () => ({ polygon: points });
      const mask = () => ({ mask: { at, rows: times(5, () => times(7, () => +this.oneIn(3))) } });
      const shape = this.pick(hitbox, hitbox, polygon, polygon, () => ({ chain: points.slice(1) }), mask)();
      try {
        return world.shape(world.addWall(shape));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
      }
    }
  }
}

/** A pen with every kind of solid and of body. Each thing holds its tag and its options. */
export function lively(dice) {
  const world = new World();
  const holding = (tag, options) => ({ ...options, data: { tag, ...options } });
  const pen = ["-1 -1 98 1", "-1 96 98 1", "-1 0 1 96", "96 0 1 96"].map((box) => ({
    box: box.split(" ").map(Number),
  }));
  for (const shape of [...pen, ...times(dice.int(0, 5), () => dice.shape(PEN, 20))]) world.addWall(holding(100, shape));
  times(dice.int(0, 2), () => world.addWall(holding(101, { ...dice.shape(PEN, 30), sensor: true })));

  const scratch = new World();
  const slope = scratch.shape(
    scratch.addWall({ polygon: times(3, (corner) => [corner && 16, corner === 1 ? 0 : 16]) }),
  );
  const tiles = { 1: {}, 2: slope, 3: dice.shape(16, 8), 4: { sensor: true, group: "sensed" } };
  world.addGrid(holding(102, { cells: times(36, () => (dice.oneIn(6) ? dice.int(1, 4) : 0)), columns: 6, tiles }));

  const [ids, massive] = [[], dice.pick(1, 2, 9)];
  times(dice.int(1, 30), () => {
    const hitbox = dice.hitbox(PEN - 1, 20);
    if (!world.isFree(hitbox)) return;
    const response = dice.pick(...Array(6).fill("slide"), "bounce", "stop", "vanish", "cross");
    const unstoppable = dice.oneIn(8);
    const mass = dice.oneIn(massive) ? dice.pick(1, 1, 2, 3, 1000) : 0;
    const nudge = dice.oneIn(4) ? dice.px(1, 8) : 0;
    ids.push(world.addBody(holding(ids.length, { ...hitbox, response, unstoppable, mass, nudge })));
  });
  times(6, (number) => ids.push(world.addBody(holding(50 + number, { ...dice.hitbox(PEN, 10), soft: 1 }))));
  world.attach(ids[0], { circle: [6, 0, 9], data: { tag: 60, carrier: ids[0] } });
  world.ignorePair(ids[1], ids[2]);
  return { world, ids };
}

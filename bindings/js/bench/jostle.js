// jostle's package, as it is built in this checkout.

import { World } from "../dist/index.js";

/** @import { Build, Layout } from "./types.js" */

/** @type {Build} */
export function steps(layout) {
  return stepper(layout, (world) => world.step());
}

/** @type {Build} */
export function stepsWithEvents(layout) {
  return stepper(layout, (world) => {
    world.step();
    world.events();
  });
}

/** @type {Build} */
export function moves(layout) {
  const { world, bodies } = build(layout);
  /** @type {Float64Array} */
  let deltas;
  // The last answer is kept, so that the compiler cannot leave out the making of it.
  const kept = { moved: {} };
  return {
    steer(velocities) {
      deltas = velocities;
    },
    step() {
      for (let i = 0; i < bodies.length; i++) kept.moved = world.moveBody(bodies[i], deltas[2 * i], deltas[2 * i + 1]);
    },
    positions: () => world.positions(bodies),
  };
}

/**
 * @param {Layout} layout
 * @param {(world: World) => void} step
 * @returns {ReturnType<Build>}
 */
function stepper(layout, step) {
  const { world, bodies } = build(layout);
  return {
    steer: (velocities) => world.setVelocities(bodies, velocities),
    step: () => step(world),
    positions: () => world.positions(bodies),
  };
}

/** @param {Layout} layout */
function build({ tile, columns, cells, walls, boxes }) {
  const world = new World();
  world.addGrid({ tile, columns, cells, solid: [1] });
  for (const box of walls) world.addWall({ box });
  return { world, bodies: boxes.map((box) => world.addBody({ box })) };
}

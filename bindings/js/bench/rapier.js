// Rapier's npm build. One unit is one tile.

/** @import { Box, Build, Layout } from "./types.js" */
/** @typedef {typeof import("@dimforge/rapier2d-compat")} Rapier */

const TICKS_PER_SECOND = 60;

/**
 * Dynamic bodies that cannot turn and have no friction, which `world.step` moves. `precise` switches on continuous
 * collision detection (CCD), and makes the tiles one shape of voxels, which has no seams.
 * @returns {Promise<Build>}
 */
export async function bodies({ simd = false, precise = false } = {}) {
  const rapier = await load(simd);
  return (layout) => {
    const { world, cuboid, corners } = build(rapier, layout, precise);
    if (precise) world.maxCcdSubsteps = 4;
    const all = layout.boxes.map((box) => {
      const collider = cuboid(box);
      const { x, y } = collider.translation;
      const options = rapier.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations().setCcdEnabled(precise);
      const body = world.createRigidBody(options);
      world.createCollider(collider.setTranslation(0, 0), body);
      return body;
    });
    const scale = TICKS_PER_SECOND / layout.tile;
    return {
      steer(velocities) {
        for (let i = 0; i < all.length; i++) {
          all[i].setLinvel({ x: velocities[2 * i] * scale, y: velocities[2 * i + 1] * scale }, true);
        }
      },
      step: () => world.step(),
      positions: () => corners(all),
      free: () => world.free(),
    };
  };
}

/**
 * Bare colliders, which the character controller moves one by one.
 * @returns {Promise<Build>}
 */
export async function characters({ simd = false } = {}) {
  const rapier = await load(simd);
  return (layout) => {
    const { world, cuboid, corners } = build(rapier, layout, false);
    const all = layout.boxes.map((box) => world.createCollider(cuboid(box)));
    const controller = world.createCharacterController(0.01);
    // With the default nudge, bodies stick to walls more.
    controller.setNormalNudgeFactor(0.01);
    // Seen from above there is no ground, and no slope is too steep or too flat to slide along.
    controller.disableSnapToGround();
    controller.setMaxSlopeClimbAngle(Infinity);
    controller.setMinSlopeSlideAngle(-1);
    /** @type {Float64Array} */
    let deltas;
    return {
      steer(velocities) {
        deltas = velocities;
      },
      step() {
        // Only a step brings the broad phase up to date.
        world.step();
        all.forEach((collider, i) => {
          const delta = { x: deltas[2 * i] / layout.tile, y: deltas[2 * i + 1] / layout.tile };
          controller.computeColliderMovement(collider, delta);
          const [from, way] = [collider.translation(), controller.computedMovement()];
          collider.setTranslation({ x: from.x + way.x, y: from.y + way.y });
        });
      },
      positions: () => corners(all),
      free: () => world.free(),
    };
  };
}

/** @param {boolean} simd */
async function load(simd) {
  /** @type {Rapier} */
  const rapier = await import(simd ? "@dimforge/rapier2d-simd-compat" : "@dimforge/rapier2d-compat");
  await rapier.init();
  return rapier;
}

/**
 * A world with all that stands still, and the conversions from and to pixels.
 * @param {Rapier} rapier
 * @param {Layout} layout
 * @param {boolean} hasVoxels
 */
function build(rapier, { tile, columns, cells, walls, boxes }, hasVoxels) {
  /** @param {Box} box */
  const cuboid = ([x, y, width, height]) =>
    rapier.ColliderDesc.cuboid(width / 2 / tile, height / 2 / tile)
      .setTranslation((x + width / 2) / tile, (y + height / 2) / tile)
      .setFriction(0);

  /** @param {{ translation(): { x: number, y: number } }[]} all */
  const corners = (all) => {
    const positions = new Float64Array(2 * all.length);
    all.forEach((each, i) => {
      const centre = each.translation();
      positions[2 * i] = centre.x * tile - boxes[i][2] / 2;
      positions[2 * i + 1] = centre.y * tile - boxes[i][3] / 2;
    });
    return positions;
  };

  const world = new rapier.World({ x: 0, y: 0 });
  world.timestep = 1 / TICKS_PER_SECOND;
  const solids = cells.flatMap((isSolid, i) => (isSolid ? [[i % columns, Math.floor(i / columns)]] : []));
  if (hasVoxels && solids.length > 0) {
    world.createCollider(rapier.ColliderDesc.voxels(Int32Array.from(solids.flat()), { x: 1, y: 1 }).setFriction(0));
  } else {
    for (const [column, row] of solids) world.createCollider(cuboid([column * tile, row * tile, tile, tile]));
  }
  for (const wall of walls) world.createCollider(cuboid(wall));
  return { world, cuboid, corners };
}

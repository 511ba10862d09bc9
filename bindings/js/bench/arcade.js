// Phaser's Arcade physics: its own world, groups and tilemap layer, in a scene that draws nothing.

import { Phaser, scene } from "./headless.js";

/** @import { Box, Build, Layout } from "./types.js" */

const TICKS_PER_SECOND = 60;
const { Arcade } = Phaser.Physics;

/** @returns {Build} */
export function bodies({ substeps = 1 } = {}) {
  return (layout) => {
    const world = new Arcade.World(scene, { fps: TICKS_PER_SECOND * substeps });
    const zones = layout.boxes.map(zone);
    const group = new Arcade.Group(world, scene, zones, { allowRotation: false, allowDrag: false });
    const all = zones.map(({ body }) => /** @type {Phaser.Physics.Arcade.Body} */ (body));
    // The default limit is below the speed of the fastest shots.
    for (const body of all) body.setMaxVelocity(Infinity);

    // A group that is given once tests each pair once. The tiles come last, so that they undo a push into a wall.
    // @ts-expect-error Phaser's types ask for a second object.
    world.addCollider(group);
    world.addCollider(group, layer(layout));
    if (layout.walls.length > 0) world.addCollider(group, new Arcade.StaticGroup(world, scene, layout.walls.map(zone)));

    return {
      steer(velocities) {
        for (let i = 0; i < all.length; i++) {
          all[i].setVelocity(velocities[2 * i] * TICKS_PER_SECOND, velocities[2 * i + 1] * TICKS_PER_SECOND);
        }
      },
      step() {
        for (let substep = 0; substep < substeps; substep++) world.singleStep();
      },
      positions() {
        const positions = new Float64Array(2 * zones.length);
        zones.forEach(({ x, y }, i) => {
          positions[2 * i] = x;
          positions[2 * i + 1] = y;
        });
        return positions;
      },
    };
  };
}

/**
 * The lightest game object that can have a body.
 * @param {Box} box
 */
function zone([x, y, width, height]) {
  return new Phaser.GameObjects.Zone(scene, x, y, width, height).setOrigin(0);
}

/** @param {Layout} layout */
function layer({ tile, columns, cells }) {
  const [kinds, rows] = [cells.map((isSolid) => (isSolid ? 1 : -1)), cells.length / columns];
  const data = Array.from({ length: rows }, (_, row) => kinds.slice(row * columns, (row + 1) * columns));
  // The last argument makes the free cells null, which Phaser passes over fastest.
  const map = Phaser.Tilemaps.ParseToTilemap(scene, undefined, tile, tile, columns, rows, data, true);
  return new Phaser.Tilemaps.TilemapLayer(scene, map, 0, [], 0, 0).setCollision(1);
}

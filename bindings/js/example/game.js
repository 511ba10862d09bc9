// Phaser draws a Tiled map, and jostle moves all that is on it. The arrows walk, and Space shoots.

import { World } from "jostle-collide";
import * as Phaser from "phaser";

const [WATER, ROCK, BUSH] = [2, 3, 4];
const [WALK_SPEED, SHOT_SPEED, TICK_MS] = [1.5, 40, 1000 / 60];

/** @type {World<Phaser.GameObjects.Image | Phaser.GameObjects.Rectangle>} Each thing holds its own picture. */
export const world = new World();

class Garden extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON("map", "map.tmj").spritesheet("tiles", "tiles.png", { frameWidth: 16 });
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    map.addTilesetImage("tiles");
    for (const layer of map.getTileLayerNames()) map.createLayer(layer, "tiles");
    const rows = map.getLayer("walls")?.data.map((row) => row.map((tile) => Math.max(tile.index, 0)));
    const grid = world.addGrid({ tile: 16, rows, solid: [ROCK, BUSH], tiles: { [WATER]: { group: "water" } } });
    for (const { name, x = 0, y = 0, width = 0, height = 0 } of map.getObjectLayer("things")?.objects ?? []) {
      const box = [x, y, width, height];
      const image = (/** @type {number} */ frame) => this.add.image(x, y, "tiles", frame).setOrigin(0).setName(name);
      if (name === "hero") world.addBody({ box, mass: 1, nudge: 6, data: image(7) });
      if (name === "crate") world.addBody({ box, mass: 1, data: image(5) });
      if (name === "gem") world.addWall({ box, sensor: true, data: image(6) });
      if (name === "wire") world.addWall({ box, data: this.add.rectangle(x, y, width, height, 0xffffff).setOrigin(0) });
    }
    const hero = world.bodies().find((body) => world.data(body)?.name === "hero");
    const keys = this.input.keyboard?.createCursorKeys();
    if (hero === undefined || keys === undefined) throw new Error("the game needs a hero and a keyboard");
    const score = this.add.text(4, 1, "Gems: 0", { fontSize: 12, backgroundColor: "#222034" });
    let [facing, gems] = [new Phaser.Math.Vector2(1, 0), 0];

    keys.space.on("down", () => {
      const { x, y } = world.position(hero);
      const data = this.add.rectangle(0, 0, 3, 3, 0xffee88).setOrigin(0);
      const velocity = [facing.x * SHOT_SPEED, facing.y * SHOT_SPEED];
      const shot = world.addBody({ box: [x + 4, y + 4, 3, 3], velocity, response: "vanish", moves: "fly", data });
      world.ignorePair(shot, hero);
    });

    const tick = () => {
      const way = new Phaser.Math.Vector2(+keys.right.isDown - +keys.left.isDown, +keys.down.isDown - +keys.up.isDown);
      if (way.normalize().length() > 0) facing = way;
      world.setVelocity(hero, way.x * WALK_SPEED, way.y * WALK_SPEED);
      world.step();
      for (const { kind, body, data, other, otherData, response, cells } of world.events()) {
        if (kind === "enter" && body === hero) {
          world.removeWall(other);
          otherData?.destroy();
          score.setText(`Gems: ${++gems}`);
        } else if (kind === "hit" && response === "vanish" && world.has(body)) {
          world.removeBody(body);
          data?.destroy();
          for (const { column, row } of cells.filter((cell) => cell.kind === BUSH)) {
            world.setCell(grid, column, row, 0);
            map.removeTileAt(column, row, true, false, "walls");
          }
        }
      }
      for (const body of world.bodies()) world.data(body)?.copyPosition(world.position(body));
    };
    this.time.addEvent({ delay: TICK_MS, loop: true, callback: tick });
  }
}

new Phaser.Game({ width: 320, height: 192, pixelArt: true, scale: { mode: Phaser.Scale.FIT }, scene: Garden });

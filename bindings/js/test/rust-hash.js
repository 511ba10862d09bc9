// FNV-1a over values as Rust's `Hash` writes them, which is how the crate's tests work out their pinned hash.

const KINDS = ["hit", "crush", "enter", "exit"];
const RESPONSES = ["ignore", "cross", "slide", "bounce", "stop", "vanish"];
const SHAPES = ["box", "circle", "polygon", "chain", "mask"];

export const slot = (id) => (id >> 2) % 2 ** 22;
/** The order in which Rust sorts ids: by type, by slot and by generation. */
export const compareIds = (a, b) => (a & 3) - (b & 3) || slot(a) - slot(b) || a - b;

export class RustHash {
  high = 0xcbf29ce4;
  low = 0x84222325;

  finish = () => (BigInt(this.high >>> 0) << 32n) | BigInt(this.low);

  /** Writes each number in so many bytes, which is 4 at most. */
  bytes(count, ...numbers) {
    for (const number of numbers) {
      for (let shift = 0; shift < 8 * count; shift += 8) {
        const low = (this.low ^ ((number >>> shift) & 255)) >>> 0;
        this.high = (Math.imul(this.high, 0x1b3) + (low << 8) + Math.floor((low * 0x1b3) / 2 ** 32)) | 0;
        this.low = Math.imul(low, 0x1b3) >>> 0;
      }
    }
    return this;
  }

  long = (number) => this.bytes(4, Number(BigInt(number) & 0xffffffffn), Number(BigInt(number) >> 32n));
  pixels = (...lengths) => this.bytes(4, ...lengths.map((length) => length * 256));
  key = (id) => this.bytes(4, slot(id), Math.floor(id / 2 ** 24));
  id = (id) => this.long((id & 3) - 1).key(id);

  list(items, write) {
    this.long(items.length);
    for (const item of items) write(item);
    return this;
  }

  shape(shape) {
    const { box, circle, polygon, chain, mask } = shape;
    this.long(SHAPES.findIndex((key) => key in shape));
    if (box ?? circle) return this.pixels(...(box ?? circle));
    if (polygon ?? chain) return this.list(polygon ?? chain, (point) => this.pixels(...point));
    const word = (row) => [...row].reduce((bits, sign, x) => bits | ((sign === "#") << x), 0);
    this.pixels(...mask.at).bytes(4, mask.rows[0].length, mask.rows.length);
    return this.list(mask.rows, (row) => this.bytes(4, word(row)));
  }

  surface = ({ group, sensor }) =>
    this.bytes(4, group ? 2 : 1)
      .bytes(1, sensor)
      .pixels(0, 0);

  event({ kind, time, body, other, x, y, normal, cells }) {
    const scaled = (part) => Math.sign(part) * Math.round(Math.abs(part) * 65536);
    this.long(KINDS.indexOf(kind))
      .long(time * 2 ** 48)
      .key(body)
      .id(other)
      .pixels(x, y);
    this.bytes(4, scaled(normal.x), scaled(normal.y));
    this.list(cells, (cell) => this.bytes(4, cell.column, cell.row).bytes(2, cell.kind));
  }

  impact(hit) {
    this.long(+(hit !== null));
    if (hit)
      this.long(hit.time * 2 ** 48)
        .pixels(hit.x, hit.y)
        .id(hit.id);
  }

  /** Writes a world that has no empty slot and no exit due, with the pairs that it ignores and those that are inside. */
  world(world, ignored, inside) {
    for (const type of ["bodies", "walls", "grids"]) {
      this.bytes(4, world[type]().length, 0);
      for (const id of world[type]()) this.key(id)[type](world, id, world.data(id)).long(world.data(id).tag);
    }
    this.bytes(4, ignored.length, inside.length, 0, ...ignored.flat().map(slot));
    for (const [body, other] of inside) this.key(body).id(other);
    return this;
  }

  bodies(world, id, { carrier, mass = 0, nudge = 0, soft = 0, unstoppable, response = "slide" }) {
    const { x, y } = world.velocity(id);
    this.shape(world.hitbox(id))
      .pixels(x, y)
      .bytes(1, world.isActive(id))
      .long(carrier ? 1 : 0);
    if (carrier) this.bytes(4, slot(carrier));
    this.bytes(4, 1, mass).pixels(nudge, soft).bytes(1, unstoppable);
    return this.list([1, 2, 3, 4, 5], (level) => this.bytes(4, RESPONSES.indexOf(response) >= level ? -1 : 0));
  }

  walls = (world, id, options) => this.shape(world.shape(id)).surface(options);

  grids(_world, _id, { cells, columns, tiles }) {
    const mix = (bits) => BigInt.asUintN(64, (bits ^ (bits >> 31n)) * 0x9e3779b97f4a7c15n);
    const stamp = (kind, place) => (kind === 0 ? 0n : mix(mix(mix(BigInt((place << 16) | kind)))));
    this.long(3)
      .pixels(0, 0, 16, 16)
      .bytes(4, columns, cells.length / columns);
    this.long(
      BigInt.asUintN(
        64,
        cells.map(stamp).reduce((sum, part) => sum + part),
      ),
    );
    for (const [kind, tile] of Object.entries(tiles)) {
      const hasShape = SHAPES.some((key) => key in tile);
      this.bytes(4, +kind).long(+hasShape);
      if (hasShape) this.long(1).shape(tile);
      this.surface(tile);
    }
    return this;
  }
}

import type { Answer } from "./answer.js";
import * as check from "./check.js";
import { Engine } from "./engine.js";
import { stale } from "./errors.js";
import { ALL_GROUPS, GroupNames, response } from "./groups.js";
import { Labels } from "./labels.js";
import { dataOf, encodeBody, encodeCrowd, encodeFilter, encodeGrid, encodeTile, encodeWall } from "./options.js";
import { damaged, pack, unpack } from "./saved.js";
import { bareHitbox } from "./shapes.js";
import type {
  BodyOptions,
  Cell,
  CollisionEvent,
  Filter,
  Found,
  GridOptions,
  Groups,
  Hitbox,
  Holder,
  Id,
  Impact,
  Moved,
  Numbers,
  Outline,
  Response,
  Shape,
  Tile,
  Vector,
  WallOptions,
} from "./types.js";

const bodyId = (body: Id) => check.id("body", body, "body");
const gridId = (grid: Id) => check.id("grid", grid, "grid");
const point = (x: number, y: number) => [check.pixels("x", x), check.pixels("y", y)];
const delta = (dx: number, dy: number) => [check.pixels("dx", dx), check.pixels("dy", dy)];
const place = (column: number, row: number) => [check.line("column", column), check.line("row", row)];
const asIs = (value: unknown) => value as never;

/**
 * Walls, grids of tiles, and the bodies that move among them. `Data` is the type of the values that they hold.
 *
 * Lengths are in pixels, and are rounded to 1/256 on the way in. A call that is refused throws a `TypeError` or a
 * `RangeError`, and changes nothing.
 */
export class World<Data = unknown> {
  readonly #engine = Engine.current();
  readonly #address = this.#engine.newWorld(this);
  #labels = new Labels<Data>();

  /** Makes an empty world. */
  constructor(...none: []) {
    if (none.length > 0) throw new TypeError("new World() takes no options");
  }

  /** Adds a body. It may overlap things: it can then leave them, and never gets deeper. */
  addBody(body: BodyOptions<Data>): Id {
    return this.#add("add_body", body, (names) => encodeBody(body, names));
  }

  /** Adds a sensor that a body carries, such as a sword. Its hitbox is measured from the carrier's position. */
  attach(carrier: Id, sensor: BodyOptions<Data>): Id {
    return this.#add("attach", sensor, (names) => [check.id("carrier", carrier, "body"), ...encodeBody(sensor, names)]);
  }

  /** Adds a shape that stands still. */
  addWall(wall: WallOptions<Data>): Id {
    return this.#add("add_wall", wall, (names) => encodeWall(wall, names));
  }

  /** Adds a grid of tiles. Outside it is free. */
  addGrid(grid: GridOptions<Data>): Id {
    return this.#add("add_grid", grid, (names) => {
      const { numbers, cells } = encodeGrid(grid, names);
      this.#engine.send(new Uint8Array(cells.buffer));
      return numbers;
    });
  }

  /** Removes a body, with the sensors that it carries. The next move or step reports its exits. */
  removeBody(body: Id): void {
    const sensors = this.attached(body);
    this.#remove("remove_body", body);
    for (const sensor of sensors) this.#labels.retire(sensor);
  }

  /** Removes a wall. */
  removeWall(wall: Id): void {
    this.#remove("remove_wall", check.id("wall", wall, "wall"));
  }

  /** Removes a grid. */
  removeGrid(grid: Id): void {
    this.#remove("remove_grid", gridId(grid));
  }

  /** Whether an id still names something. */
  has(id: Id): boolean {
    return check.typeOfId(id) !== "" && this.#call("contains", [id]).flag();
  }

  /** Says what an id names, or named before that was removed. */
  typeOf(id: Id): "body" | "wall" | "grid" {
    return check.typeOfId(check.id("id", id)) as "body" | "wall" | "grid";
  }

  /** All bodies, attached ones too. */
  bodies(): Id[] {
    return this.#ids("bodies", []);
  }

  /** All walls. */
  walls(): Id[] {
    return this.#ids("walls", []);
  }

  /** All grids. */
  grids(): Id[] {
    return this.#ids("grids", []);
  }

  /** The sensors that a body carries. */
  attached(body: Id): Id[] {
    return this.#ids("attached", [bodyId(body)]).sort((a, b) => a - b);
  }

  /** The value that a body, a wall or a grid holds. */
  data(id: Id): Data | undefined {
    return this.#labels.dataOf(this.#present(id));
  }

  /** Gives a body, a wall or a grid another value to hold. */
  setData(id: Id, data: Data | undefined): void {
    this.#labels.hold(this.#present(id), data);
  }

  /** Moves one body while the others stand, and tests all of the way. It pushes what it can push. */
  moveBody(body: Id, dx: number, dy: number): Moved<Data> {
    const moved = this.#move(body, dx, dy, 1);
    this.#labels.afterMove();
    return moved;
  }

  /** Says how {@link moveBody} would go, and changes nothing. */
  testMove(body: Id, dx: number, dy: number): Moved<Data> {
    return this.#move(body, dx, dy, 0);
  }

  /** Moves every body by its velocity, all at once. {@link events} then says what happened. */
  step(...none: []): void {
    if (none.length > 0) throw new TypeError("step() takes no time: a velocity is the move of one step");
    this.#call("step", []);
    this.#labels.afterStep();
  }

  /** What happened in the last step, in order of time: to one body, or to all. A new clone has no events. */
  events(body?: Id): CollisionEvent<Data>[] {
    const values = body === undefined ? [0] : [1, this.#present(bodyId(body))];
    return this.#call("events", values).events(this.#labels);
  }

  /** Puts a body somewhere else, whatever is there or in between. */
  teleport(body: Id, x: number, y: number): void {
    this.#call("set_positions", [1, bodyId(body), ...point(x, y)]);
  }

  /** Moves a body to the nearest place where nothing blocks it, and gives that place. */
  unstick(body: Id): Vector {
    return this.#call("unstick", [bodyId(body)]).vector();
  }

  /** The top left corner of a body's box, or the centre of its circle. */
  position(body: Id): Vector {
    return this.#call("positions", [1, bodyId(body)]).vector();
  }

  /** How far each step moves a body. A bounce turns it round, and no other hit changes it. */
  velocity(body: Id): Vector {
    return this.#call("velocities", [1, bodyId(body)]).vector();
  }

  /** Sets how far each step moves a body. */
  setVelocity(body: Id, dx: number, dy: number): void {
    this.#call("set_velocities", [1, bodyId(body), check.pixels("dx", dx), check.pixels("dy", dy)]);
  }

  /** The x and y of each of these bodies in turn. */
  positions(bodies: Numbers): Float64Array<ArrayBuffer> {
    return this.#call("positions", encodeCrowd(bodies)).rest().slice();
  }

  /** Teleports each of these bodies to its x and y. */
  setPositions(bodies: Numbers, positions: Numbers): void {
    this.#call("set_positions", encodeCrowd(bodies, "positions", positions));
  }

  /** The dx and dy of each of these bodies in turn. */
  velocities(bodies: Numbers): Float64Array<ArrayBuffer> {
    return this.#call("velocities", encodeCrowd(bodies)).rest().slice();
  }

  /** Gives each of these bodies its dx and dy. */
  setVelocities(bodies: Numbers, velocities: Numbers): void {
    this.#call("set_velocities", encodeCrowd(bodies, "velocities", velocities));
  }

  /** A body's box or circle, where it is now. */
  hitbox(body: Id): Hitbox {
    return this.#call("hitbox", [bodyId(body)]).shape();
  }

  /** The box round a body: `[x, y, width, height]`. */
  bounds(body: Id): [number, number, number, number] {
    const { box, circle = [] } = this.hitbox(body);
    const [x, y, radius] = circle as [number, number, number];
    return (box as [number, number, number, number]) ?? [x - radius, y - radius, 2 * radius, 2 * radius];
  }

  /** Gives a body another shape, size and place. That of a sensor is measured from its carrier. */
  setHitbox(body: Id, hitbox: Hitbox): void {
    this.#call("set_hitbox", [bodyId(body), ...bareHitbox(hitbox)]);
  }

  /** The groups that a body is in. */
  groups(body: Id): string[] {
    return this.#labels.groups.of(this.#call("groups", [bodyId(body)]).number());
  }

  /** Sets the groups that a body is in. */
  setGroups(body: Id, groups: Groups): void {
    this.#change("set_groups", (names) => [bodyId(body), names.add("groups", groups)]);
  }

  /** Sets a body's response to some groups, or with none given, to all. */
  setResponse(body: Id, to: Response, against?: Groups): void {
    const groups = (names: GroupNames) => (against === undefined ? ALL_GROUPS : names.add("against", against));
    this.#change("set_response", (names) => [bodyId(body), groups(names), response("response", to)]);
  }

  /** Changes the option `mass`. */
  setMass(body: Id, mass: number): void {
    this.#call("set_mass", [bodyId(body), check.mass(mass)]);
  }

  /** Changes the option `nudge`. */
  setNudge(body: Id, pixels: number): void {
    this.#call("set_nudge", [bodyId(body), check.pixels("nudge", pixels)]);
  }

  /** Changes the option `soft`. */
  setSoft(body: Id, pixels: number): void {
    this.#call("set_soft", [bodyId(body), check.pixels("soft", pixels)]);
  }

  /** Changes the option `queues`. */
  setQueues(body: Id, queues: boolean): void {
    this.#call("set_queues", [bodyId(body), check.flag("queues", queues)]);
  }

  /** Changes the option `carries`. With `false`, the body is a floor no longer. */
  setCarries(body: Id, carries: boolean | Groups): void {
    this.#change("set_carries", (names) => [bodyId(body), names.riders("carries", carries)]);
  }

  /** Changes the option `drift`. */
  setDrift(body: Id, dx: number, dy: number): void {
    this.#call("set_drift", [bodyId(body), ...delta(dx, dy)]);
  }

  /** Whether a body is switched on. */
  isActive(body: Id): boolean {
    return this.#call("is_active", [bodyId(body)]).flag();
  }

  /** Switches a body on or off. While it is off, steps do not move it, and nothing meets or finds it. */
  setActive(body: Id, active: boolean): void {
    this.#call("set_active", [bodyId(body), check.flag("active", active)]);
  }

  /** Makes two bodies ignore each other, or no longer: a shot and its shooter, say. */
  ignorePair(body: Id, other: Id, ignore = true): void {
    this.#call("ignore_pair", [bodyId(body), check.id("other", other, "body"), check.flag("ignore", ignore)]);
  }

  /** A wall's shape. */
  shape(wall: Id): Shape {
    return this.#call("shape", [check.id("wall", wall, "wall")]).shape();
  }

  /** The tile number of a cell, or `null` outside the grid. */
  cell(grid: Id, column: number, row: number): number | null {
    return this.#call("cell", [gridId(grid), ...place(column, row)]).optional((answer) => answer.small());
  }

  /** The cell that holds a point, or `null` outside the grid. */
  cellAt(grid: Id, x: number, y: number): Cell | null {
    return this.#call("cell_at", [gridId(grid), ...point(x, y)]).optional((answer) => answer.cell());
  }

  /** The `[x, y, width, height]` of a cell, or `null` outside the grid. */
  cellBounds(grid: Id, column: number, row: number): [number, number, number, number] | null {
    return this.#call("cell_bounds", [gridId(grid), ...place(column, row)]).optional((answer) => answer.box());
  }

  /** Gives a cell another tile number. */
  setCell(grid: Id, column: number, row: number, kind: number): void {
    this.#call("set_cell", [gridId(grid), ...place(column, row), check.kind("kind", kind)]);
  }

  /** Says what a tile number is, in every cell that has it. */
  setTile(grid: Id, kind: number, tile: Tile): void {
    this.#change("set_tile", (names) => [gridId(grid), check.kind("kind", kind), ...encodeTile("tile", tile, names)]);
  }

  /** What covers a point. The left and top edges of a box count. */
  atPoint(x: number, y: number, filter: Filter = {}): Found<Data>[] {
    return this.#found(this.#query("at_point", point(x, y), filter));
  }

  /** What overlaps a box or a circle. Touching is not overlapping. */
  overlapping(hitbox: Hitbox, filter: Filter = {}): Found<Data>[] {
    return this.#found(this.#query("overlapping", bareHitbox(hitbox), filter));
  }

  /** Whether nothing overlaps a box or a circle. */
  isFree(hitbox: Hitbox, filter: Filter = {}): boolean {
    return this.#query("is_free", bareHitbox(hitbox), filter).flag();
  }

  /** The first thing that the line between two points hits, or `null`. */
  ray(fromX: number, fromY: number, toX: number, toY: number, filter: Filter = {}): Impact<Data> | null {
    const ends = Object.entries({ fromX, fromY, toX, toY }).map(([name, value]) => check.pixels(name, value));
    return this.#query("ray", ends, filter).optional((answer) => answer.impact(this.#labels));
  }

  /** The first thing that a box or a circle would hit on a move, or `null`. */
  cast(hitbox: Hitbox, dx: number, dy: number, filter: Filter = {}): Impact<Data> | null {
    const values = [...bareHitbox(hitbox), ...delta(dx, dy)];
    return this.#query("cast", values, filter).optional((answer) => answer.impact(this.#labels));
  }

  /** Every two bodies that overlap and both pass the filter, whatever their responses. */
  overlappingPairs(filter: Filter = {}): [Id, Id][] {
    return this.#query("overlapping_pairs", [], filter).all((answer) => [answer.id(), answer.id()]);
  }

  /** The cells under a body that are in these groups, or in any. The one that it is most on comes first. */
  terrain(body: Id, groups?: Groups): Found<Data>[] {
    const bits = groups === undefined ? ALL_GROUPS : this.#labels.groups.find("groups", groups);
    return this.#found(this.#call("terrain", [bodyId(body), bits]));
  }

  /** The floor that carries a body, or `null`. */
  floor(body: Id): Found<Data> | null {
    return this.#found(this.#call("floor", [bodyId(body)]))[0] ?? null;
  }

  /** Every shape in or near `[x, y, width, height]`, in no fixed order, to draw it. */
  shapes(area: Numbers, filter: Filter = {}): Outline<Data>[] {
    return this.#query("shapes", check.lengths("area", area, 4), filter).all((answer) => answer.outline(this.#labels));
  }

  /** A world that goes on exactly as this one does. It has the same ids, and they hold the same values. */
  clone(): World<Data> {
    const copy = new World<Data>();
    copy.copyFrom(this);
    return copy;
  }

  /** Makes this world a clone of another, in the memory that it has: for rollback. */
  copyFrom(source: World<Data>): void {
    if (!(source instanceof World)) throw check.wrongType("source", source, "a World");
    if (source === this) return;
    if (source.#engine === this.#engine) this.#engine.exports.copy_world(this.#address, source.#address);
    else this.#load(source.#save());
    this.#labels = source.#labels.clone();
  }

  /** The hash of all but the values that things hold. It is what `state_hash` gives in Rust. */
  hash(): bigint {
    const halves = this.#call("hash", []);
    return (BigInt(halves.number()) << 32n) | BigInt(halves.number());
  }

  /** The whole world as bytes. The values that things hold are saved as JSON, after `convert` if it is given. */
  save(convert: (data: Data) => unknown = asIs): Uint8Array<ArrayBuffer> {
    if (typeof convert !== "function") throw check.wrongType("convert", convert, "a function");
    const data = this.#labels.entries().map(([id, value]): [Id, unknown] => [id, convert(value)]);
    const kept = data.filter(([, value]) => value !== undefined);
    return pack({ groups: this.#labels.groups.names, data: kept, world: this.#save() });
  }

  /** The world that {@link save} gave these bytes for, with the same ids. `convert` gets each saved value. */
  static load<Data = unknown>(saved: Uint8Array | ArrayBuffer, convert: (saved: never) => Data = asIs): World<Data> {
    if (typeof convert !== "function") throw check.wrongType("convert", convert, "a function");
    const [world, { groups, data, world: bytes }] = [new World<Data>(), unpack(saved)];
    world.#load(bytes);
    world.#labels = new Labels(new GroupNames(groups));
    for (const [id, value] of data) {
      world.#labels.add(id, convert(value as never));
      if (!world.has(id)) world.#labels.retire(id);
    }
    return world;
  }

  #call(name: string, values: ArrayLike<number>): Answer {
    return this.#engine.call(name, this.#address, values);
  }

  /** Makes a call whose arguments may name new groups. */
  #change(name: string, encode: (names: GroupNames) => number[]): Answer {
    const names = this.#labels.groups;
    return names.attempt(() => this.#call(name, encode(names)));
  }

  #add(name: string, options: Holder<Data>, encode: (names: GroupNames) => number[]): Id {
    const data = dataOf(check.table("the options", options));
    const id = this.#change(name, encode).id();
    if (Number.isNaN(id)) throw new RangeError("the world has run out of ids");
    this.#labels.add(id, data);
    return id;
  }

  #remove(name: string, id: number): void {
    this.#call(name, [id]);
    this.#labels.retire(id);
  }

  #present(id: Id): Id {
    if (this.has(check.id("id", id))) return id;
    throw stale(id);
  }

  #ids(name: string, values: number[]): Id[] {
    return this.#call(name, values).all((answer) => answer.id());
  }

  #move(body: Id, dx: number, dy: number, isMade: number): Moved<Data> {
    const answer = this.#call("move_body", [bodyId(body), check.pixels("dx", dx), check.pixels("dy", dy), isMade]);
    return { x: answer.number(), y: answer.number(), velocity: answer.vector(), events: answer.events(this.#labels) };
  }

  #query(name: string, values: number[], filter: Filter): Answer {
    return this.#call(name, [...values, ...encodeFilter(filter, this.#labels.groups)]);
  }

  #found(answer: Answer): Found<Data>[] {
    return answer.all(() => answer.found(this.#labels));
  }

  /** The crate's saved world, in the module's memory until the next call. */
  #save(): Uint8Array {
    const answer = this.#call("save", []);
    return this.#engine.bytes(answer.number(), answer.number());
  }

  #load(bytes: Uint8Array): void {
    this.#engine.send(bytes);
    if (!this.#call("load", []).flag()) throw damaged();
  }
}

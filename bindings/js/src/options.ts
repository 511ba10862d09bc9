/** From options to the numbers that `../wasm/src/read.rs` reads. */

import * as check from "./check.js";
import { ALL_GROUPS, type GroupNames, response } from "./groups.js";
import { encodeShape, HITBOX_KEYS, readFlat, readRows, SHAPE_KEYS } from "./shapes.js";
import type { BodyOptions, Filter, GridOptions, Holder, Numbers, Shape, Surface, Tile, WallOptions } from "./types.js";

const ZERO = [0, 0];
const MOST_DRIFT = 32_768;

const words = (text: string) => text.split(" ");
const SURFACE_KEYS = [...SHAPE_KEYS, ...words("group sensor one_way")];
const WALL_KEYS = [...SURFACE_KEYS, ...words("data name")];
const TILE_KEYS = [...SURFACE_KEYS, ...words("shapes drift carries")];
const GRID_KEYS = words("tile at rows cells columns solid tiles data name");
const FILTER_KEYS = words("group ignore bodies solids sensors without");
const BODY_KEYS = words(
  "box circle group response against moves velocity mass nudge soft queues unstoppable carries drift events data name",
);

/** The value that a new thing holds. */
export function dataOf<Data>({ data, name }: Holder<Data>): Data | undefined {
  if (name !== undefined && typeof name !== "string") throw check.wrongType("name", name, "a string");
  return data === undefined ? name : data;
}

export function encodeBody(body: BodyOptions, names: GroupNames): number[] {
  check.options("the body", body, BODY_KEYS);
  const { group = "default", response: usual = "slide", against = {}, moves = "walk", velocity = ZERO } = body;
  const { mass = 0, nudge = 0, soft = 0, carries = false, drift = ZERO } = body;
  const { queues = false, unstoppable = false, events = true } = body;
  const exceptions: [string, unknown][] = Object.entries(check.table("against", against));
  if (check.choice("moves", moves, ["walk", "swim", "fly"]) > 0) exceptions.unshift(["water", "ignore"]);
  return [
    ...encodeShape("", body, HITBOX_KEYS),
    names.add("group", group),
    response("response", usual),
    exceptions.length,
    ...exceptions.flatMap(([name, value]) => [names.add("against", name), response(`against.${name}`, value)]),
    ...check.lengths("velocity", velocity, 2),
    check.mass(mass),
    check.pixels("nudge", nudge),
    check.pixels("soft", soft),
    names.riders("carries", carries),
    ...check.lengths("drift", drift, 2),
    check.flag("queues", queues),
    check.flag("unstoppable", unstoppable),
    check.flag("events", events),
  ];
}

export function encodeWall(wall: WallOptions, names: GroupNames): number[] {
  return [...encodeShape("", check.options("the wall", wall, WALL_KEYS)), ...encodeSurface("", wall, names)];
}

function encodeSurface(path: string, surface: Surface, names: GroupNames): number[] {
  const { group = "default", sensor = false, one_way: side } = surface;
  const normal = side === undefined ? ZERO : check.lengths(`${path}one_way`, side, 2);
  if (side !== undefined && normal.every((part) => Math.abs(part) < 1 / 512)) {
    throw check.outOfRange(`${path}one_way`, side, "a direction");
  }
  return [names.add(`${path}group`, group), ...normal, check.flag(`${path}sensor`, sensor)];
}

export function encodeTile(name: string, tile: Tile, names: GroupNames): number[] {
  const [path, { drift, carries = drift !== undefined }] = [`${name}.`, check.options(name, tile, TILE_KEYS)];
  const shapes = SHAPE_KEYS.some((key) => tile[key] !== undefined) ? [encodeShape(path, tile)] : [];
  const { shapes: others = [] } = tile;
  for (const [place, shape] of Array.from(check.list(`${path}shapes`, others)).entries()) {
    const own = `${path}shapes[${place}]`;
    shapes.push(encodeShape(`${own}.`, check.options(own, shape as Shape, SHAPE_KEYS)));
  }
  const isFull = shapes.length === 0 && tile.shapes === undefined && drift === undefined;
  // A tile with no hitbox is in no group unless it names one.
  const { group = isFull || shapes.length > 0 ? "default" : [] } = tile;
  return [
    ...(isFull ? [1] : [0, shapes.length, ...shapes.flat()]),
    ...encodeSurface(path, { ...tile, group }, names),
    ...encodeDrift(`${path}drift`, drift),
    names.riders(`${path}carries`, carries),
  ];
}

/** A tile's drift is set after its shapes, so it is checked here, before either changes. */
function encodeDrift(name: string, drift: Numbers = ZERO): number[] {
  const parts = check.lengths(name, drift, 2);
  if (parts.every((part) => Math.abs(part) <= MOST_DRIFT)) return parts;
  throw check.outOfRange(name, drift, `within ±${MOST_DRIFT}`);
}

export function encodeGrid(grid: GridOptions, names: GroupNames): { numbers: number[]; cells: Uint16Array } {
  const { tile = 16, at = ZERO, rows, solid = [], tiles = {} } = check.options("the grid", grid, GRID_KEYS);
  if ((rows === undefined) === (grid.cells === undefined && grid.columns === undefined)) {
    throw new TypeError("a grid needs either rows, or cells and columns");
  }
  const { columns, height, cells } =
    rows === undefined ? readFlat(grid.cells, grid.columns) : readRows("rows", rows, ".#~");
  const kinds = new Map<number, Tile>();
  if (rows?.some((row) => typeof row === "string")) {
    kinds.set(1, {});
    if (cells.includes(2)) kinds.set(2, { group: "water" });
  } else if (grid.solid === undefined && grid.tiles === undefined) {
    throw new TypeError("a grid of numbers needs solid or tiles, which say what blocks");
  }
  for (const [place, kind] of Array.from(check.list("solid", solid)).entries()) {
    kinds.set(check.kind(`solid[${place}]`, kind), {});
  }
  for (const [key, kind] of Object.entries(check.table("tiles", tiles))) {
    kinds.set(check.kind("a key of tiles", String(Number(key)) === key ? Number(key) : key), kind);
  }
  const size = check.isList(tile) ? check.lengths("tile", tile as Numbers, 2) : [check.pixels("tile", tile), tile];
  const each = [...kinds].sort(([a], [b]) => a - b);
  const encoded = each.flatMap(([kind, options]) => [kind, ...encodeTile(`tiles[${kind}]`, options, names)]);
  return { numbers: [columns, height, ...size, ...check.lengths("at", at, 2), kinds.size, ...encoded], cells };
}

export function encodeFilter(filter: Filter, names: GroupNames): number[] {
  check.options("the filter", filter, FILTER_KEYS);
  const { group, ignore = [], bodies = true, solids = true, sensors = false, without } = filter;
  return [
    (group === undefined ? ALL_GROUPS : names.find("group", group)) & ~names.find("ignore", ignore),
    check.flag("bodies", bodies),
    check.flag("solids", solids),
    check.flag("sensors", sensors),
    ...(without === undefined ? [0] : [1, check.id("without", without, "body")]),
  ];
}

/** A count, and each body, with its two numbers if there are any. */
export function encodeCrowd(bodies: unknown, name?: string, vectors?: unknown): Float64Array {
  const ids = check.list("bodies", bodies);
  const parts = name === undefined ? undefined : check.list(name, vectors);
  if (parts !== undefined && parts.length !== 2 * ids.length) {
    throw new RangeError(`${name} has ${parts.length} numbers, but ${ids.length} bodies need ${2 * ids.length}`);
  }
  const numbers = new Float64Array(1 + ids.length * (parts === undefined ? 1 : 3));
  let next = 0;
  numbers[next++] = ids.length;
  // Names are only put together for an error.
  for (let place = 0; place < ids.length; place++) {
    const body = ids[place];
    numbers[next++] = check.typeOfId(body) === "body" ? (body as number) : check.id(`bodies[${place}]`, body, "body");
    for (let at = 2 * place; parts !== undefined && at < 2 * place + 2; at++) {
      const part = parts[at];
      numbers[next++] = check.isPixels(part) ? part : check.pixels(`${name}[${at}]`, part);
    }
  }
  return numbers;
}

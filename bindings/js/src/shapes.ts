/** From shapes to the numbers that `../wasm/src/read.rs` reads. `path` goes before each name in an error. */

import * as check from "./check.js";
import type { Hitbox, Mask, Shape } from "./types.js";

/** The module knows a shape by its place here. */
export const SHAPE_KEYS = ["box", "circle", "polygon", "chain", "mask"] as const;
export const HITBOX_KEYS = SHAPE_KEYS.slice(0, 2);
const MOST_CELLS = 2 ** 28;
const MOST_MASK_SIDE = 32_768;

/** Encodes an object that is a hitbox and nothing else. */
export function bareHitbox(hitbox: Hitbox): number[] {
  return encodeShape("", check.options("the hitbox", hitbox, HITBOX_KEYS), HITBOX_KEYS);
}

export function encodeShape(path: string, shape: Shape, keys: readonly (keyof Shape)[] = SHAPE_KEYS): number[] {
  const given = keys.filter((key) => shape[key] !== undefined);
  const [key] = given;
  if (key === undefined || given.length > 1) {
    const owner = path.slice(0, -1) || "a shape";
    throw new TypeError(`${owner} needs exactly one of ${keys.join(", ")}, but has ${given.join(" and ") || "none"}`);
  }
  const [name, number] = [path + key, SHAPE_KEYS.indexOf(key)];
  if (key === "box" || key === "circle") return [number, ...check.lengths(name, shape[key], key === "box" ? 4 : 3)];
  if (key === "mask") return [number, ...encodeMask(name, shape.mask as Mask)];
  const points = Array.from(check.list(name, shape[key]) as number[][]);
  return [number, points.length, ...points.flatMap((point, place) => check.lengths(`${name}[${place}]`, point, 2))];
}

function encodeMask(name: string, mask: Mask): number[] {
  const { at = [0, 0], rows } = check.options(name, mask, ["at", "rows"]);
  const { columns, height, cells } = readRows(`${name}.rows`, rows, ".#");
  check.whole(`the width of ${name}`, columns, 1, MOST_MASK_SIDE);
  check.whole(`the height of ${name}`, height, 1, MOST_MASK_SIDE);
  const wordsInRow = Math.ceil(columns / 32);
  const words = new Uint32Array(wordsInRow * height);
  cells.forEach((cell, place) => {
    const word = Math.floor(place / columns) * wordsInRow + ((place % columns) >> 5);
    if (cell !== 0) words[word] = (words[word] ?? 0) | (1 << (place % columns));
  });
  return [...check.lengths(`${name}.at`, at, 2), columns, height, ...words];
}

/** A number for each cell of a grid or a mask, row after row. */
export interface Cells {
  columns: number;
  height: number;
  cells: Uint16Array;
}

/** Reads rows of numbers, or of `signs`, which stand for their places. A short row ends in zeros. */
export function readRows(name: string, value: unknown, signs: string): Cells {
  const rows = Array.from(check.list(name, value), (row, place) => {
    if (typeof row === "string" || check.isList(row)) return row;
    throw check.wrongType(`${name}[${place}]`, row, "a string or an array of numbers");
  });
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const cells = emptyCells(name, columns * rows.length);
  for (const [y, row] of rows.entries()) {
    if (typeof row === "string") copySigns(`${name}[${y}]`, row, signs, cells.subarray(y * columns));
    else copyKinds(`${name}[${y}]`, row, cells.subarray(y * columns));
  }
  return { columns, height: rows.length, cells };
}

/** Reads one list of all rows. */
export function readFlat(value: unknown, width: unknown): Cells {
  const [kinds, columns] = [check.list("cells", value), check.whole("columns", width, 1, MOST_CELLS)];
  if (kinds.length % columns !== 0) throw new RangeError(`${kinds.length} cells do not fill rows of ${columns}`);
  const cells = emptyCells("cells", kinds.length);
  copyKinds("cells", kinds, cells);
  return { columns, height: kinds.length / columns, cells };
}

function emptyCells(name: string, count: number): Uint16Array {
  return new Uint16Array(check.whole(`the number of cells in ${name}`, count, 1, MOST_CELLS));
}

function copySigns(name: string, row: string, signs: string, cells: Uint16Array): void {
  for (let place = 0; place < row.length; place++) {
    const kind = signs.indexOf(row.charAt(place));
    cells[place] = kind >= 0 ? kind : check.choice(`${name}[${place}]`, row[place], [...signs]);
  }
}

function copyKinds(name: string, kinds: ArrayLike<unknown>, cells: Uint16Array): void {
  for (let place = 0; place < kinds.length; place++) {
    const kind = kinds[place];
    // The name is only put together for an error.
    cells[place] = typeof kind === "number" && kind === (kind & 0xffff) ? kind : check.kind(`${name}[${place}]`, kind);
  }
}

import type { Answer } from "./answer.js";
import { typeOfId } from "./check.js";

const thing = (id = 0) => `${typeOfId(id)} ${id}`;

/** The message of each error that `../wasm/src/write.rs` writes, from the values that come with it. */
const MESSAGES: readonly ((...values: number[]) => string)[] = [
  (value, min, max, ...what) => `${String.fromCharCode(...what)} is ${value}, but must be from ${min} to ${max}`,
  (columns, rows) => `${columns} by ${rows} cells are too many for 2^28 cells and ±2000000 px`,
  (column, row) => `the grid has no cell at column ${column}, row ${row}`,
  () => "a polygon needs 3 different points, and a chain 2",
  (x, y) => `the polygon crosses itself, along the edge from [${x}, ${y}]`,
  (id) => stale(id).message,
  (id) => `${thing(id)} would move past ±2000000 px`,
  (id) => `${thing(id)} is attached to another body`,
  (id) => `${thing(id)} fits nowhere within 32768 px`,
  (limit) => `more than ${limit} pairs of bodies touch: are many stacked on one spot?`,
];

/** Why the module refused a call. */
export function refusal(answer: Answer): RangeError {
  return new RangeError(MESSAGES[answer.number()]?.(...answer.rest()));
}

export function stale(id: number): RangeError {
  return new RangeError(`${thing(id)} is not in this world: has it been removed?`);
}

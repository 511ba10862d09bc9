/** Checks of the values that a user gives. Each takes the name by which an error calls the value. */

import type { Numbers } from "./types.js";

/** The module's numbers hold up to this many pixels. It checks the tighter limit of each use itself. */
const MOST_PIXELS = 8_388_607;

/** A value as an error message shows it. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (!isList(value)) return isPlain(value) ? "an object" : `an instance of ${value.constructor?.name}`;
  if (value.length > 6 || depth > 1) return `a list of ${value.length}`;
  return `[${Array.from(value, (item) => show(item, depth + 1)).join(", ")}]`;
}

export function wrongType(name: string, value: unknown, expected: string): TypeError {
  return new TypeError(`${name} is ${show(value)}, but must be ${expected}`);
}

export function outOfRange(name: string, value: unknown, expected: string): RangeError {
  return new RangeError(`${name} is ${show(value)}, but must be ${expected}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Whether it is an object of no class, from this frame or another. */
export function isPlain(value: object): boolean {
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
}

export function isPixels(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MOST_PIXELS;
}

export function pixels(name: string, value: unknown): number {
  if (isPixels(value)) return value;
  if (typeof value !== "number") throw wrongType(name, value, "a number");
  throw outOfRange(name, value, Number.isNaN(value) ? "a number" : "within the limits of the world");
}

export function whole(name: string, value: unknown, min: number, max: number): number {
  if (typeof value !== "number") throw wrongType(name, value, "a number");
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw outOfRange(name, value, `a whole number from ${min} to ${max}`);
}

/** A column or a row, which may lie outside its grid. */
export function line(name: string, value: unknown): number {
  return whole(name, value, -(2 ** 31), 2 ** 31 - 1);
}

export function kind(name: string, value: unknown): number {
  return whole(name, value, 0, 0xffff);
}

export function mass(value: unknown): number {
  return whole("mass", value, 0, 0xffff_ffff);
}

/** Gives 1 or 0. */
export function flag(name: string, value: unknown): number {
  if (typeof value !== "boolean") throw wrongType(name, value, "true or false");
  return Number(value);
}

/** Gives the place of a word among the choices. */
export function choice(name: string, value: unknown, choices: readonly string[]): number {
  const place = choices.indexOf(value as string);
  if (place >= 0) return place;
  const expected = `one of ${choices.map((word) => show(word)).join(", ")}`;
  throw (typeof value === "string" ? outOfRange : wrongType)(name, value, expected);
}

export function list(name: string, value: unknown): ArrayLike<unknown> {
  if (isList(value)) return value;
  throw wrongType(name, value, "an array");
}

/** So many numbers of pixels. */
export function lengths(name: string, value: Numbers | undefined, count: number): number[] {
  if (!isList(value) || value.length !== count) throw wrongType(name, value, `an array of ${count} numbers`);
  return Array.from(value, (part, place) => (isPixels(part) ? part : pixels(`${name}[${place}]`, part)));
}

/** An object that is used as a table from keys to values. */
export function table<T extends object>(name: string, value: T): T {
  if (typeof value === "object" && value !== null && isPlain(value)) return value;
  throw wrongType(name, value, "a plain object");
}

/** An object with no other keys than these. */
export function options<T extends object>(name: string, value: T, keys: readonly string[]): T {
  for (const key in table(name, value)) {
    if (!keys.includes(key)) {
      throw new TypeError(`${name} has the unknown option ${show(key)}: the options are ${keys.join(", ")}`);
    }
  }
  return value;
}

/** The lowest two bits of an id are its place here. */
const ID_TYPES = ["", "body", "wall", "grid"] as const;
type IdType = "body" | "wall" | "grid";

export function typeOfId(value: unknown): IdType | "" {
  return Number.isSafeInteger(value) && (value as number) > 0 ? (ID_TYPES[(value as number) & 3] ?? "") : "";
}

/** An id of this type, or with none, of any. It may still be stale. */
export function id(name: string, value: unknown, type?: IdType): number {
  const actual = typeOfId(value);
  if (actual !== "" && actual === (type ?? actual)) return value as number;
  throw wrongType(name, value, `the id of a ${type ?? "body, a wall or a grid"}${actual && `, not of a ${actual}`}`);
}

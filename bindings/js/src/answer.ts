import { RESPONSES } from "./groups.js";
import type { Labels } from "./labels.js";
import type { Cell, CollisionEvent, Found, Id, Impact, Outline, Response, Shape, Vector } from "./types.js";

const KINDS = ["hit", "crush", "enter", "exit"] as const;

/** Reads the numbers that `../wasm/src/write.rs` wrote. They are there until the next call. */
export class Answer {
  constructor(
    private readonly numbers: Float64Array,
    private at: number,
    private readonly end: number,
  ) {}

  get isDone(): boolean {
    return this.at === this.end;
  }

  number(): number {
    return this.numbers[this.at++] as number;
  }

  /** Reads a number that fits 31 bits, which an engine then need not store as a float. */
  small(): number {
    return this.number() | 0;
  }

  id(): Id {
    const id = this.number();
    return id < 2 ** 30 ? id | 0 : id;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  rest(): Float64Array {
    return this.numbers.subarray(this.at, this.end);
  }

  all<T>(read: (answer: Answer) => T): T[] {
    const items: T[] = [];
    while (!this.isDone) items.push(read(this));
    return items;
  }

  optional<T>(read: (answer: Answer) => T): T | null {
    return this.isDone ? null : read(this);
  }

  vector(): Vector {
    return { x: this.number(), y: this.number() };
  }

  box(): [number, number, number, number] {
    return [this.number(), this.number(), this.number(), this.number()];
  }

  cell(): Cell {
    return { column: this.small(), row: this.small(), kind: this.small() };
  }

  /** Reads a shape, and moves it by `offset`. */
  shape(offset: Vector = { x: 0, y: 0 }): Shape {
    const point = () => [this.number() + offset.x, this.number() + offset.y];
    const several = <T>(length: number, read: () => T) => Array.from({ length }, read);
    const number = this.number();
    if (number === 0) return { box: [...point(), this.number(), this.number()] };
    if (number === 1) return { circle: [...point(), this.number()] };
    if (number === 2) return { polygon: several(this.number(), point) };
    if (number === 3) return { chain: several(this.number(), point) };
    const [at, width] = [point(), this.number()];
    const signs = (word: number) => Array.from({ length: 32 }, (_, bit) => ((word >>> bit) & 1 ? "#" : ".")).join("");
    const row = () =>
      several(Math.ceil(width / 32), () => signs(this.number()))
        .join("")
        .slice(0, width);
    return { mask: { at, rows: several(this.number(), row) } };
  }

  events<Data>(labels: Labels<Data>): CollisionEvent<Data>[] {
    const events: CollisionEvent<Data>[] = [];
    while (!this.isDone) {
      const kind = KINDS[this.small()] as CollisionEvent["kind"];
      const response = RESPONSES[this.small()] as Response;
      const time = this.number();
      const body = this.id();
      const other = this.id();
      const x = this.number();
      const y = this.number();
      const normal = this.vector();
      const count = this.small();
      const cells = count === 0 ? [] : [this.cell()];
      while (cells.length < count) cells.push(this.cell());
      const data = labels.dataOf(body);
      const otherData = labels.dataOf(other);
      events.push({ kind, time, body, data, other, otherData, x, y, normal, response, cells });
    }
    return events;
  }

  found<Data>(labels: Labels<Data>): Found<Data> {
    const [id, groups, sensor] = [this.id(), labels.groups.of(this.number()), this.flag()];
    return { id, data: labels.dataOf(id), cell: this.flag() ? this.cell() : null, groups, sensor };
  }

  impact<Data>(labels: Labels<Data>): Impact<Data> {
    return { time: this.number(), x: this.number(), y: this.number(), normal: this.vector(), ...this.found(labels) };
  }

  outline<Data>(labels: Labels<Data>): Outline<Data> {
    return { ...this.found(labels), shape: this.shape(this.vector()) };
  }
}

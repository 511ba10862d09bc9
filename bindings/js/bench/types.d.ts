/** `[x, y, width, height]`, in pixels. */
export type Box = [number, number, number, number];

/** Boxes that move, among tiles and walls that stand still. */
export interface Layout {
  /** The side of a tile. */
  tile: number;
  columns: number;
  /** Row by row, 1 for a solid tile and 0 for a free one. */
  cells: number[];
  walls: Box[];
  boxes: Box[];
}

/** The boxes of a layout, in its order. Vectors are flat, as `[x, y, x, y, …]`. */
export interface Movers {
  /** Sets every velocity, in pixels a tick. */
  steer(velocities: Float64Array): void;
  /** Plays one tick. */
  step(): void;
  /** The top left of each box, in a new array. */
  positions(): Float64Array;
  /** Gives back what the garbage collector cannot. */
  free?(): void;
}

export type Build = (layout: Layout) => Movers;

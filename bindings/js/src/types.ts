/**
 * Names a body, a wall or a grid, until that is removed. It is a number, so it can be a key, and it also holds in a clone
 * of its world and in a saved one.
 */
export type Id = number;

/** An array or a typed array of numbers. */
export type Numbers = ArrayLike<number>;
/** The name of a group, or several. A world has up to 32, and the first is `"default"`. */
export type Groups = string | readonly string[];
/** What a body does at a hit. Where several apply, the one listed last wins. */
export type Response = "ignore" | "cross" | "slide" | "bounce" | "stop" | "vanish";

/** A point or a direction. x grows right, and y down. */
export interface Vector {
  x: number;
  y: number;
}

/** The shape of a body: exactly one of these. */
export interface Hitbox {
  /** `[x, y, width, height]`. The position is the top left corner. */
  box?: Numbers;
  /** `[x, y, radius]`. The position is the centre. */
  circle?: Numbers;
}

/** Which pixels of a picture are solid. */
export interface Mask {
  /** `[x, y]` of the top left corner. */
  at?: Numbers;
  /** Each row is a string of `#` and `.`, or numbers, of which all but 0 are solid. */
  rows: readonly (string | Numbers)[];
}

/** The shape of something that stands still: exactly one of these. */
export interface Shape extends Hitbox {
  /** The `[x, y]` of each corner. It may be concave, but may not cross itself. */
  polygon?: readonly Numbers[];
  /** The `[x, y]` of each point of a line, which blocks on both sides. */
  chain?: readonly Numbers[];
  /** Pixels, each of which blocks like a cell of a grid. */
  mask?: Mask;
}

/** What bodies, walls and grids may hold. */
export interface Holder<Data> {
  /** Any value of yours. Events and queries give it back. */
  data?: Data;
  /** Is the `data` if there is no other, as in a scene file. */
  name?: Data & string;
}

/** What {@link World.addBody} takes. */
export interface BodyOptions<Data = unknown> extends Hitbox, Holder<Data> {
  /** The groups that it is in. */
  group?: Groups;
  /** Its response to every group but those in `against`. The default is `"slide"`. */
  response?: Response;
  /** Its response to particular groups, such as `{ glass: "cross" }`. */
  against?: Readonly<Record<string, Response>>;
  /** One that swims or flies ignores the group `"water"`. */
  moves?: "walk" | "swim" | "fly";
  /** `[dx, dy]`: how far each step moves it. */
  velocity?: Numbers;
  /** A whole number. Two sliding bodies that have a mass push each other. */
  mass?: number;
  /** It shifts sideways by up to so many pixels to get round a corner. */
  nudge?: number;
  /** It may overlap other soft bodies, which push it away by up to so many pixels in a step. */
  soft?: number;
  /** A soft body waits for those ahead of it, and does not press into them. */
  queues?: boolean;
  /** It is a moving wall, which shoves what is in its way. */
  unstoppable?: boolean;
  /** It is a floor, such as a raft, that carries these groups, or with `true`, all. */
  carries?: boolean | Groups;
  /** `[dx, dy]`: it is a floor that adds this to the move of each body on it. */
  drift?: Numbers;
  /** `false` leaves out its own events, which saves time in a crowd. */
  events?: boolean;
}

/** How a wall or a tile acts on bodies. */
export interface Surface {
  /** The groups that it is in. */
  group?: Groups;
  /** It blocks nothing, and reports who enters and exits. */
  sensor?: boolean;
  /** `[x, y]`: it blocks only bodies that arrive on the side that this points to. */
  one_way?: Numbers;
}

/** What {@link World.addWall} takes. */
export interface WallOptions<Data = unknown> extends Shape, Surface, Holder<Data> {}

/** A kind of tile. A shape is measured from the cell's top left. With no shape and no drift, it fills its cell. */
export interface Tile extends Shape, Surface {
  /** Several shapes, or with `[]`, none. */
  shapes?: readonly Shape[];
  /** `[dx, dy]`: is added to the move of each body whose centre is in the cell. */
  drift?: Numbers;
  /** The groups that the drift applies to. The default is all. */
  carries?: boolean | Groups;
}

/** What {@link World.addGrid} takes. It needs `rows`, or `cells` and `columns`. */
export interface GridOptions<Data = unknown> extends Holder<Data> {
  /** The side of a cell, or `[width, height]`. The default is 16. */
  tile?: number | Numbers;
  /** `[x, y]` of the top left corner. */
  at?: Numbers;
  /** Rows of tile numbers, from 0 to 65,535. In a row that is a string, `.` is 0, `#` a solid 1, and `~` is 2, water. */
  rows?: readonly (string | Numbers)[];
  /** The tile numbers of all rows, one after another. */
  cells?: Numbers;
  /** How many of `cells` make a row. */
  columns?: number;
  /** The tile numbers that block their whole cell. */
  solid?: Numbers;
  /** What other tile numbers are. Those that are neither here nor in `solid` block nothing. */
  tiles?: Readonly<Record<number, Tile>>;
}

/** What a query looks for. The default is everything but sensors. */
export interface Filter {
  /** Only what is in these groups. */
  group?: Groups;
  /** Leaves out these groups. */
  ignore?: Groups;
  /** `false` leaves out bodies. */
  bodies?: boolean;
  /** `false` leaves out walls and cells. */
  solids?: boolean;
  /** `true` takes in sensors and floors. */
  sensors?: boolean;
  /** Leaves out one body, and the sensors that it carries. */
  without?: Id;
}

/** A cell of a grid, and its tile number. */
export interface Cell {
  column: number;
  row: number;
  kind: number;
}

/** Something that happened to one body. `x` and `y` are where the body was then. */
export interface CollisionEvent<Data = unknown> extends Vector {
  kind: "hit" | "crush" | "enter" | "exit";
  /** How far through the move it happened, from 0 to 1. */
  time: number;
  body: Id;
  /** The value that `body` holds. */
  data: Data | undefined;
  /** What `body` met. */
  other: Id;
  /** The value that `other` holds. */
  otherData: Data | undefined;
  /** Points from what was hit to the body. It is zero on entering and leaving. */
  normal: Vector;
  /** The response of `body`. */
  response: Response;
  /** The cells that were hit or entered at this moment. */
  cells: Cell[];
}

/** How a move went. `x` and `y` are where the body ended. */
export interface Moved<Data = unknown> extends Vector {
  /** The move that was asked for, turned round by any bounces. */
  velocity: Vector;
  /** What happened, in order. */
  events: CollisionEvent<Data>[];
}

/** A body, a wall or a cell that a query found. */
export interface Found<Data = unknown> {
  id: Id;
  /** The value that it holds. */
  data: Data | undefined;
  /** The cell, if `id` names a grid. */
  cell: Cell | null;
  /** The groups that it is in. */
  groups: string[];
  sensor: boolean;
}

/** What a ray or a cast hit first. `x` and `y` are the point that a ray hit, or the shape's position then. */
export interface Impact<Data = unknown> extends Found<Data>, Vector {
  /** The share of the way that lies before the hit. */
  time: number;
  /** Points away from what was hit. */
  normal: Vector;
}

/** A shape to draw, and whose it is. */
export interface Outline<Data = unknown> extends Found<Data> {
  shape: Shape;
}

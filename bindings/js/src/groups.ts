import { choice, show, wrongType } from "./check.js";
import type { Groups, Response } from "./types.js";

export const ALL_GROUPS = 0xffff_ffff;
/** The module knows a response by its place here. */
export const RESPONSES: readonly Response[] = ["ignore", "cross", "slide", "bounce", "stop", "vanish"];

export function response(name: string, value: unknown): number {
  return choice(name, value, RESPONSES);
}

/** The names of a world's groups. Each has the next free bit from when it is first used. */
export class GroupNames {
  constructor(readonly names: string[] = ["default"]) {}

  /** The bits of these groups. New names get a bit. */
  add(name: string, groups: Groups): number {
    for (const group of listed(name, groups)) {
      if (this.names.includes(group)) continue;
      if (this.names.length === 32) throw new RangeError(`the group ${show(group)} is past the limit of 32 groups`);
      this.names.push(group);
    }
    return this.find(name, groups);
  }

  /** The bits of these groups. A name that nothing has used has none. */
  find(name: string, groups: Groups): number {
    const bit = (group: string) => (this.names.includes(group) ? 1 << this.names.indexOf(group) : 0);
    return listed(name, groups).reduce((bits, group) => bits | bit(group), 0) >>> 0;
  }

  /** The bits of the groups that a floor carries. */
  riders(name: string, carries: boolean | Groups): number {
    if (typeof carries === "boolean") return carries ? ALL_GROUPS : 0;
    return this.add(name, carries);
  }

  of(bits: number): string[] {
    return this.names.filter((_, bit) => (bits >>> bit) & 1);
  }

  /** Makes a change that may use new names, and forgets them if it is refused. */
  attempt<T>(change: () => T): T {
    const count = this.names.length;
    try {
      return change();
    } catch (error) {
      this.names.length = count;
      throw error;
    }
  }
}

function listed(name: string, groups: Groups): readonly string[] {
  if (typeof groups === "string") return [groups];
  if (Array.isArray(groups) && [...groups].every((group) => typeof group === "string")) return groups;
  throw wrongType(name, groups, "the name of a group, or an array of names");
}

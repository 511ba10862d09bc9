import { GroupNames } from "./groups.js";
import type { Id } from "./types.js";

/**
 * What a world knows and the module does not: the names of its groups, and the values that its things hold.
 *
 * The value of a removed thing is kept for as long as an event may name that thing.
 */
export class Labels<Data> {
  private data = new Map<Id, Data>();
  /** These were added since the last step, so its events do not name them. */
  private added = new Set<Id>();
  /** These were removed, and the next move or step reports their exits. */
  private removed: Id[] = [];
  /** These were removed, and only the last step's events may still name them. */
  private reported = new Set<Id>();

  constructor(readonly groups = new GroupNames()) {}

  dataOf(id: Id): Data | undefined {
    return this.data.size === 0 ? undefined : this.data.get(id);
  }

  /** The values that a saved world needs. */
  entries(): [Id, Data][] {
    return [...this.data].filter(([id]) => !this.reported.has(id));
  }

  add(id: Id, data: Data | undefined): void {
    this.hold(id, data);
    this.added.add(id);
  }

  hold(id: Id, data: Data | undefined): void {
    if (data === undefined) this.data.delete(id);
    else this.data.set(id, data);
  }

  retire(id: Id): void {
    this.removed.push(id);
  }

  afterMove(): void {
    if (this.removed.length === 0) return;
    for (const id of this.removed.splice(0)) {
      if (this.added.delete(id)) this.data.delete(id);
      else this.reported.add(id);
    }
  }

  afterStep(): void {
    for (const id of this.reported) this.data.delete(id);
    this.reported = new Set(this.removed.splice(0));
    this.added.clear();
  }

  /** The labels of a clone, which has no events. */
  clone(): Labels<Data> {
    const copy = new Labels<Data>(new GroupNames([...this.groups.names]));
    copy.data = new Map(this.data);
    for (const id of this.reported) copy.data.delete(id);
    copy.added = new Set(this.added);
    copy.removed = [...this.removed];
    return copy;
  }
}

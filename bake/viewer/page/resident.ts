// The tiles of a world that are loaded at a moment of a trace.
import { Group } from "three";
import { Batch } from "./batch";
import type { Level, PackedTable } from "./content";
import { counted, type Display } from "./display";
import type { SharedUniforms } from "./materials";
import { type Settings, shownIds } from "./settings";
import { unpack } from "./table";

/** Ids choose colours, and these stand out from the first layers of floor. */
const [KEPT, DROPPED, ARRIVED] = [2, 3, 4];
const EDGES = 12;
/** A change shows for this share of the trace. */
const FRESH_SHARE = 1 / 50;

export class ResidentDisplay implements Display {
  readonly kind = {
    name: "resident",
    description: "Tiles that are loaded (2), were just dropped (3), or have just arrived (4).",
    idName: "state",
    opaque: false,
  };
  readonly group = new Group();
  private readonly since: Int32Array;
  private readonly until: Int32Array;
  private readonly corners: Int32Array[];
  private readonly edges: Batch;

  constructor(
    table: PackedTable,
    private readonly level: Level,
    shared: SharedUniforms,
    private readonly steps: number,
  ) {
    [this.since, this.until, ...this.corners] = unpack(table);
    const ink = { pixels: 2, mix: [1, 0] as [number, number], showsThrough: false };
    const style = { opaque: false, hasIds: true, sliced: false, ink };
    this.edges = new Batch("lines", EDGES * table.rows, style, shared);
    this.group.add(this.edges);
  }

  amount({ step }: Settings): string {
    const loaded = this.since.filter((since, row) => since <= step && step < this.until[row]);
    return counted(loaded.length, "loaded");
  }

  ids(): number[] {
    return [KEPT, DROPPED, ARRIVED];
  }

  /** A little smaller than the tile, so that neighbours' edges do not hide each other. */
  private addBox(row: number, state: number): void {
    const box = this.corners.map((column) => column[row] * this.level.step);
    const inset = Math.min(...[0, 1, 2].map((axis) => box[axis + 3] - box[axis])) / 40;
    for (let edge = 0; edge < EDGES; edge++) {
      const at = 8 * this.edges.shapeCount++;
      for (let i = 0; i < 3; i++) {
        const axis = ((edge >> 2) + i) % 3;
        const [low, high] = [box[axis] + inset, box[axis + 3] - inset];
        this.edges.values[at + axis] = edge & i ? high : low;
        this.edges.values[at + 4 + axis] = i === 0 ? high - low : 0;
      }
      this.edges.values[at + 3] = state;
    }
  }

  update(settings: Settings): void {
    const { step } = settings;
    const fresh = Math.max(this.steps * FRESH_SHARE, 1);
    this.edges.shapeCount = 0;
    this.since.forEach((since, row) => {
      if (step < since || step >= this.until[row] + fresh) return;
      const loaded = step < since + fresh ? ARRIVED : KEPT;
      this.addBox(row, step < this.until[row] ? loaded : DROPPED);
    });
    this.edges.ids.set(...shownIds(settings, this.kind.name));
    this.edges.configure(settings, 1);
    this.edges.upload();
  }
}

// What `wend view` puts in the page. Positions are in steps from the level's least corner.

export type Triple = [number, number, number];

export interface PackedTable {
  rows: number;
  columns: number;
  data: string;
}

export type ShapeType = "points" | "lines" | "triangles" | "quads" | "boxes";

/** A row is the id, the first point, and the others less the first. */
export type PackedShapes = Partial<Record<ShapeType, PackedTable>>;

export interface Kind {
  name: string;
  description: string;
  idName: string | null;
  opaque: boolean;
  /** One for each flier size, or one for all. */
  sizes: PackedShapes[];
}

export interface Level {
  corner: Triple;
  extent: Triple;
  step: number;
  up: number;
  voxelSize: number;
  radii: number[];
  mostlySolid: boolean;
}

export interface Content {
  name: string;
  level: Level;
  kinds: Kind[];
  paths?: { rows: number; solved: number; shapes: PackedShapes; corridors: PackedShapes };
  /** Rows of agent, step, x, y and z, sorted by agent and then step. */
  trace?: PackedTable;
  /** For each time that a tile was loaded: from which step, until which, and its two corners. */
  stays?: PackedTable;
}

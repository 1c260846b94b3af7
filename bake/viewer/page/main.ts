import { Box3, Vector3 } from "three";
import type { Content, Level } from "./content";
import { DensityDisplay } from "./density";
import { counted, type Display, ShapeDisplay } from "./display";
import { find } from "./dom";
import { SharedUniforms } from "./materials";
import { type Change, Panel } from "./panel";
import { Playback } from "./playback";
import { ResidentDisplay } from "./resident";
import { defaultSettings, readHash, type Settings, writeHash } from "./settings";
import { Stage } from "./stage";
import { TraceDisplay } from "./trace";

/** More than this many paths at first would hide one another. */
const FIRST_PATHS = 20;
const GROUND_KINDS = ["floors", "walls", "connections", "links", "regions"];
/** The view counts as still, and is drawn in full, this long after its last move. */
const SETTLE_MS = 250;

/** Aims the first view at the surfaces, which may fill little of the level's bounds. */
function aimAt(surfaces: ShapeDisplay[], level: Level, defaults: Settings): void {
  const bounds = new Box3();
  for (const surface of surfaces) surface.addToBounds(bounds, defaults);
  if (bounds.isEmpty()) return;
  const corner = new Vector3(...level.corner);
  const share = bounds.getSize(new Vector3()).length() / Math.hypot(...level.extent);
  defaults.target = bounds.getCenter(new Vector3()).add(corner).toArray();
  defaults.zoom = 1.1 / Math.max(share, 0.25);
}

function shapeDisplays(content: Content, shared: SharedUniforms, defaults: Settings): Display[] {
  const { level, paths } = content;
  const kinds = content.kinds.filter(({ sizes }) => sizes.some((s) => Object.keys(s).length > 0));
  const displays = kinds.map((kind) => new ShapeDisplay(kind, level, shared, true));
  // Voxels would bury the floors, but they are what a flier's path is judged against.
  const ground = displays.filter(({ kind }) => GROUND_KINDS.includes(kind.name));
  const hasFliers = level.radii.length > 0 && (paths || content.trace) && !paths?.corridors.lines;
  const showsGround = ground.length > 0 && !hasFliers;
  const first = showsGround ? ground : displays.filter(({ kind }) => kind.name === "blocked");
  defaults.show = first.map(({ kind }) => kind.name);
  for (const extra of content.stays ? ["volumes"] : ["volumes", "tiles"])
    if (kinds.some(({ name }) => name === extra)) defaults.show.push(extra);
  aimAt(first, level, defaults);
  if (showsGround) {
    defaults.cutaway = false;
    defaults.zoom *= 0.9; // floors reach the corners of their bounds
  }
  if (!paths) return displays;
  const description = "A dot marks each end. Parts behind something are dashed.";
  const kind = { name: "paths", description, idName: "row", opaque: false, sizes: [paths.shapes] };
  const display = new ShapeDisplay(kind, level, shared, false);
  display.amount = () => counted(paths.solved, `of ${counted(paths.rows, "rows")}`);
  defaults.show.push(kind.name);
  if (paths.solved > FIRST_PATHS) defaults.only.set(kind.name, `1-${FIRST_PATHS}`);
  if (!paths.corridors.lines) return [...displays, display];
  const corridors = {
    ...kind,
    name: "corridors",
    description: "The axis beside a walker's path, with spokes to the nearest walls.",
    sizes: [paths.corridors],
  };
  const around = new ShapeDisplay(corridors, level, shared, false);
  defaults.show.push(corridors.name);
  defaults.only.set(corridors.name, `${around.ids(defaults)[0]}`);
  return [...displays, display, around];
}

function start(content: Content): void {
  const { level } = content;
  const shared = new SharedUniforms(level);
  const defaults = defaultSettings(level);
  const displays = shapeDisplays(content, shared, defaults);
  const trace = content.trace && new TraceDisplay(content.trace, level, shared);
  if (trace) {
    displays.push(trace);
    if (content.kinds.some(({ name }) => name === "floors"))
      displays.push(new DensityDisplay(trace, level, shared));
    defaults.show.push(trace.kind.name);
    defaults.step = trace.firstStep;
    if (content.stays) {
      const steps = trace.lastStep - trace.firstStep;
      displays.push(new ResidentDisplay(content.stays, level, shared, steps));
      defaults.show.push("resident");
    }
  }
  let settings = defaults;
  let frame = 0;
  let isFrameMoving = false;
  let settling = 0;

  const draw = (isMoving: boolean): void => {
    cancelAnimationFrame(frame);
    clearTimeout(settling);
    frame = 0;
    panel.refresh(settings);
    stage.draw(settings, isMoving);
    playback?.refresh(settings);
    if (isMoving) settling = window.setTimeout(() => change(() => {}), SETTLE_MS);
    else history.replaceState(null, "", writeHash(settings, defaults));
    document.body.dataset.state = isMoving ? "moving" : "still";
  };
  const change: Change = (edit, isMoving = false) => {
    edit(settings);
    document.body.dataset.state = "stale";
    clearTimeout(settling);
    isFrameMoving = isMoving;
    frame ||= requestAnimationFrame(() => draw(isFrameMoving));
  };
  const load = (hash: string): void => {
    settings = readHash(hash, defaults);
    stage.orbit.moveTo(settings);
    draw(false);
  };

  const stage = new Stage(find<HTMLCanvasElement>("canvas"), level, shared, displays);
  const panel = new Panel(content, displays, change);
  const playback = trace && new Playback(trace, change);
  load(location.hash);
  stage.orbit.controls.addEventListener("change", () =>
    change((now) => Object.assign(now, stage.orbit.pose()), true),
  );
  find("#reset").onclick = () => load("");
  window.onhashchange = () => load(location.hash);
  window.onresize = () => change(() => {});
  find("canvas").addEventListener("webglcontextrestored", () => change(() => {}));
}

try {
  start(JSON.parse(find("#content").textContent ?? ""));
} catch (error) {
  find("#failure").textContent = `The level cannot be shown. This page needs WebGL 2. ${error}`;
  find("#failure").hidden = false;
  document.body.dataset.state = "failed";
}

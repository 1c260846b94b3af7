import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  closeBrowser,
  goTo,
  HEIGHT,
  isBackground,
  isInside,
  isOrange,
  isSurface,
  isWhite,
  picture,
  WIDTH,
  wend,
  withPage,
} from "./support.mjs";

// A level 64 a side, with a cube of 16 in the middle and a smaller one on its +y side.
const voxels = ["voxel 64 64 64"];
for (let i = 0; i < 16 ** 3; i++)
  voxels.push(`${24 + (i & 15)} ${24 + ((i >> 4) & 15)} ${24 + (i >> 8)}`);
for (let i = 0; i < 4 ** 3; i++)
  voxels.push(`${30 + (i & 3)} ${52 + ((i >> 2) & 3)} ${30 + (i >> 4)}`);
writeFileSync("cubes.3dmap", voxels.join("\n"));
wend("bake", "cubes.3dmap", "-o", "cubes.wend", "--radius", "3");
wend("view", "cubes.wend", "-o", "cubes.html");

const FRONT = "yaw=0&pitch=0&zoom=1&target=32,32,32";
// At zoom 1 the bounds' sphere fills the 40° lens. This holds at the target's distance.
const PIXELS_PER_UNIT = (HEIGHT * Math.cos((20 * Math.PI) / 180)) / (64 * Math.sqrt(3));

function at(image, x, y) {
  return image.at(x * PIXELS_PER_UNIT, y * PIXELS_PER_UNIT);
}

test("geometry stands where it should, and a slice opens it", () =>
  withPage("cubes.html", `${FRONT}&panel=0`, async (page) => {
    let image = await picture(page);
    assert(isSurface(at(image, 7, 7)) && isSurface(at(image, 0, 22)));
    assert(isBackground(at(image, 10, 0)) && isBackground(at(image, 0, -22)));
    await goTo(page, `${FRONT}&panel=0&slice=z&at=32`);
    assert(isInside(at(await picture(page), 4, 4)));
    await goTo(page, `${FRONT}&panel=0&slice=x&at=30`);
    image = await picture(page);
    assert(isSurface(at(image, -5, 0)) && isBackground(at(image, 5, 0)));
    await goTo(page, `${FRONT}&panel=0&slice=x&at=30&flip=1&depth=4`);
    image = await picture(page);
    assert(isSurface(at(image, 1, 0)));
    assert(isBackground(at(image, -5, 0)) && isBackground(at(image, 5, 0)));
    await goTo(page, `${FRONT}&panel=0&radius=2`);
    assert(isSurface(at(await picture(page), 10, 0)), "a larger flier is kept further off");
  }));

test("with z up, z is up", () => {
  wend("bake", "cubes.3dmap", "-o", "z.wend", "--up", "z");
  wend("view", "z.wend", "-o", "z.html");
  return withPage("z.html", "yaw=90&pitch=0&zoom=1&target=32,32,32&panel=0", async (page) => {
    const image = await picture(page);
    assert(isSurface(at(image, 22, 0)) && isBackground(at(image, 0, 22)));
  });
});

test("each toggle changes the picture, and the address keeps the view", () =>
  withPage("cubes.html", "show=", async (page) => {
    const seen = [(await picture(page)).data];
    const expectNew = async () => {
      const { data } = await picture(page);
      assert(!seen.some((earlier) => earlier.equals(data)));
      seen.push(data);
    };
    for (const kind of ["blocked", "octree", "clusters", "portals"]) {
      await page.check(`[data-kind=${kind}] .toggle`);
      await expectNew();
    }
    await page.fill("[data-kind=octree] .only", "1-");
    await expectNew();
    await page.check("#slice-y");
    await expectNew();
    await page.mouse.move(WIDTH - 300, 300);
    await page.mouse.down();
    await page.mouse.move(WIDTH - 200, 340);
    await page.mouse.up();
    await expectNew();
    const hash = await page.evaluate(() => location.hash);
    assert.match(hash, /yaw=.*slice=y&show=blocked,octree,clusters,portals&only.octree=1-/);
    await page.reload();
    const { data } = await picture(page);
    const differing = data.filter((value, i) => Math.abs(value - seen.at(-1)[i]) > 24).length;
    assert(differing < data.length / 1000, `${differing} values differ after a reload`);
  }));

test("a path shows through a wall, unless that is turned off", () => {
  writeFileSync("behind.paths", "26 32 10 38 32 10\nnone\n");
  wend("view", "cubes.wend", "-o", "paths.html", "--paths", "behind.paths");
  return withPage("paths.html", FRONT, async (page) => {
    assert.equal(await page.textContent("[data-kind=paths] .amount"), "1 of 2 rows");
    assert((await picture(page)).count(isOrange) > 20);
    await page.uncheck("#xray");
    assert.equal((await picture(page)).count(isOrange), 0);
    await goTo(page, "yaw=180&pitch=0&target=32,32,32&xray=0");
    assert((await picture(page)).count(isOrange) > 60);
  });
});

test("a trace of thousands plays, and agents come and go", () => {
  const rows = ["step,agent,x,y,z"];
  for (let step = 0; step <= 40; step++) {
    rows.push(`${step},-1,${12 + step},12,32`);
    for (let agent = 0; agent < 5000 - 100 * step; agent++)
      rows.push(`${step},${agent},${(agent % 100) * 0.6},${44 + step / 4},${agent / 100}`);
  }
  writeFileSync("trace.csv", rows.join("\n"));
  wend("view", "cubes.wend", "-o", "trace.html", "--trace", "trace.csv");
  return withPage("trace.html", `${FRONT}&panel=0&step=10`, async (page) => {
    assert.equal(await page.textContent("#moment"), "step 10 of 40 · 4,001 present");
    let image = await picture(page);
    assert(isWhite(at(image, -10, -20)) && isBackground(at(image, 20, -20)));
    await page.click("#play");
    await page.waitForSelector("#moment:has-text('step 40 of 40 · 1,001 present')");
    image = await picture(page);
    assert(isWhite(at(image, 20, -20)));
    assert.equal(await page.textContent("#play"), "Play");
  });
});

test("a name stays text, and a senseless address leaves the defaults", () => {
  const name = '<!--<script><img src=x onerror="document.title=1">&amp;\'$&é雪.wend';
  copyFileSync("cubes.wend", name);
  wend("view", `./${name}`, "-o", "named.html");
  const hash = "zoom=-1&yaw=x&target=1,2&slice=<b>&only.octree=<img>&radius=NaN";
  return withPage("named.html", hash, async (page) => {
    assert.equal(await page.textContent("h1"), name);
    assert.equal(await page.title(), `${name} · Wend`);
    assert.equal(await page.locator("img, b").count(), 0);
    assert((await picture(page)).count(isSurface) > 10000);
  });
});

test("the page draws a kind that it has never heard of", () => {
  // One zstd frame of one raw block. With 4 units a step: (2, 2, 8), then 12 along x, 12 along y.
  const zigzags = [1, 2, 2, 8, 12, 0, 0, 0, 12, 0].map((value) => 2 * value);
  const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 10, (10 << 3) | 1, 0, 0, ...zigzags]);
  const triangles = { rows: 1, columns: 10, data: frame.toString("base64") };
  const kind = {
    name: "floor",
    description: "",
    idName: "layer",
    opaque: false,
    sizes: [{ triangles }],
  };
  const html = readFileSync("cubes.html", "utf8").replace(/(?<=id="content">)[^<]*/, (text) => {
    const content = JSON.parse(text);
    return JSON.stringify({ ...content, level: { ...content.level, step: 4 }, kinds: [kind] });
  });
  writeFileSync("floor.html", html);
  return withPage("floor.html", `${FRONT}&panel=0&show=floor`, async (page) => {
    assert.equal(await page.textContent("[data-kind=floor] .amount"), "1 triangle");
    const image = await picture(page);
    assert(!isBackground(at(image, -20, 10)) && !isBackground(at(image, 10, -20)));
    assert(isBackground(at(image, 10, 10)));
  });
});

test("the page keeps the licences of what it bundles", () => {
  assert.match(readFileSync("cubes.html", "utf8"), /Copyright.*three\.js authors\s+Permission is/);
});

const BA1 = `${process.env.WEND_SHARED}/data/fly/BA1.3dmap`;

test("BA1 makes a small page that shows every kind", { skip: !existsSync(BA1) }, () => {
  wend("bake", BA1, "-o", "BA1.wend");
  wend("view", "BA1.wend", "-o", "BA1.html");
  assert(statSync("BA1.html").size < 3e6);
  return withPage("BA1.html", "", async (page) => {
    const first = await picture(page);
    assert(first.count(isSurface) > 3000);
    await goTo(page, "show=blocked,octree,clusters,portals&slice=y");
    assert((await picture(page)).count(isBackground) < 0.9 * first.count(isBackground));
  });
});

test("floors show by layer, from above whichever axis is up", async () => {
  const isBlue = ([r, g, b]) => r < 90 && g > 110 && b > 150;
  for (const up of ["y", "z"]) {
    const vertex = (u, v, height) => `v ${up === "y" ? [u, height, v] : [u, v, height]}`;
    const square = (side, height) =>
      [-1, 1, 1, -1].map((u, i) => vertex(u * side, i < 2 ? -side : side, height));
    const lines = [...square(8, 0), ...square(3, 2), "f 1 2 3 4", "f 5 6 7 8", ""];
    writeFileSync("decks.obj", lines.join("\n").replaceAll(",", " "));
    wend("bake", "decks.obj", "-o", "decks.wend", "--surface", "--up", up);
    wend("view", "decks.wend", "-o", "decks.html");
    await withPage("decks.html", "pitch=80&panel=0", async (page) => {
      let image = await picture(page);
      const isTop = [isBlue, isOrange].find((matches) => matches(image.at(10, 25)));
      const isBottom = isTop === isBlue ? isOrange : isBlue;
      assert(image.count(isBottom) > 3 * image.count(isTop));
      await goTo(page, `pitch=80&panel=0&only.floors=${isTop === isBlue ? 1 : 0}`);
      image = await picture(page);
      assert(isBottom(image.at(10, 25)) && image.count(isTop) === 0);
    });
  }
});

test("a world's tiles load ahead of an agent, and are dropped behind it", () => {
  writeFileSync("road.obj", "v 0 0 0\nv 0 0 8\nv 160 0 8\nv 160 0 0\nf 1 2 3 4\n");
  const bake = wend("bake", "road.obj", "-o", "road.wend", "--walk", "--tile", "8", "--json");
  const sizes = JSON.parse(bake);
  const budget = String(sizes.index_resident_bytes + 5 * sizes.max_tile_resident_bytes);
  const rows = Array.from({ length: 156 }, (_, step) => `${step},0,${step + 2},0,4`);
  writeFileSync("road.csv", ["step,agent,x,y,z", ...rows].join("\n"));
  wend("view", "road.wend", "-o", "road.html", "--trace", "road.csv", "--resident", budget);
  const view = "yaw=0&pitch=80&panel=0&show=resident";
  const isGreen = ([r, g, b]) => r < 120 && g > 190 && b < 170;
  const sides = (image) =>
    [-1, 1].map((side) =>
      Array.from({ length: 400 }, (_, x) => image.at(side * x, 0)).some(isGreen),
    );
  return withPage("road.html", `${view}&step=10`, async (page) => {
    assert.deepEqual(sides(await picture(page)), [true, false]);
    await goTo(page, `${view}&step=150`);
    assert.deepEqual(sides(await picture(page)), [false, true]);
  });
});

// Tests run in order, so the browser can close after this one.
await test("the density map is brightest where agents have lately gathered", () => {
  writeFileSync("square.obj", "v -8 0 -8\nv 8 0 -8\nv 8 0 8\nv -8 0 8\nf 1 2 3 4\n");
  wend("bake", "square.obj", "-o", "square.wend", "--surface");
  const rows = ["step,agent,x,y,z"];
  for (let step = 0; step < 200; step++)
    for (let agent = 0; agent < (step < 100 ? 12 : 3); agent++)
      rows.push(`${step},${agent},${agent ? 1 : -5},0,1`);
  writeFileSync("crowd.csv", rows.join("\n"));
  wend("view", "square.wend", "-o", "crowd.html", "--trace", "crowd.csv");
  const view = "pitch=80&show=floors,density&patch=2";
  const isBrightest = ([r, g, b]) => r > 245 && g > 245 && b > 180 && b < 200;
  return withPage("crowd.html", `${view}&step=60`, async (page) => {
    assert.equal(await page.textContent("[data-kind=density] .amount"), "up to 2.8");
    assert((await picture(page)).count(isBrightest) > 500);
    await goTo(page, `${view}&step=199`);
    assert.equal(await page.textContent("[data-kind=density] .amount"), "up to 0.5");
  });
});

await closeBrowser();

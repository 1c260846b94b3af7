// Runs the tool in the current folder, and looks at its pages as a user does: by their pixels.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const require = createRequire(new URL("../../../bake/viewer/package.json", import.meta.url));

export const WIDTH = 900;
export const HEIGHT = 700;

export function wend(...words) {
  return execFileSync(process.env.WEND_TOOL, words);
}

// One for all the tests, as it is slow to start. Each page has a context of its own.
const browser = await require("playwright-core").chromium.launch({
  executablePath: process.env.WEND_BROWSER,
  args: ["--enable-unsafe-swiftshader", "--disable-quic"],
});

export const closeBrowser = () => browser.close();

/** Opens a page for `use`, and fails if it logs an error or asks for anything but itself. */
export async function withPage(file, hash, use) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  try {
    const url = pathToFileURL(file).href;
    const faults = [];
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await page.goto(`${url}#${hash}`);
    await settle(page);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

async function settle(page) {
  await page.waitForSelector("body[data-state=still], body[data-state=failed]");
  assert.equal(await page.textContent("#failure"), "");
}

export async function goTo(page, hash) {
  await page.evaluate((next) => {
    document.body.dataset.state = "stale";
    history.replaceState(null, "", `#${next}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }, hash);
  await settle(page);
}

/** The picture once it is still: `at(x, y)` counts right and up from its centre. */
export async function picture(page) {
  await settle(page);
  const png = await page.screenshot({ clip: await page.locator("canvas").boundingBox() });
  const [width, height, text] = await page.evaluate(async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const reader = new FileReader();
    await new Promise((done) => {
      reader.onload = done;
      reader.readAsDataURL(new Blob([data]));
    });
    return [image.width, image.height, reader.result.split(",")[1]];
  }, png.toString("base64"));
  const data = Buffer.from(text, "base64");
  const pixel = (index) => data.subarray(4 * index, 4 * index + 3);
  return {
    data,
    at: (x, y) => pixel(Math.round(height / 2 - y) * width + Math.round(width / 2 + x)),
    count(matches) {
      let found = 0;
      for (let index = 0; index < width * height; index++) found += Number(matches(pixel(index)));
      return found;
    },
  };
}

export const isBackground = ([r, g, b]) => r < 35 && g < 42 && b < 58;
export const isSurface = ([r, g, b]) => r > 55 && g > 55 && Math.abs(r - b) < 60;
export const isInside = ([r, g, b]) => r > 90 && g < 60 && b < 60;
export const isOrange = ([r, g, b]) => r > 190 && g > 110 && g < 175 && b < 110;
export const isWhite = ([r, g, b]) => Math.min(r, g, b) > 250;

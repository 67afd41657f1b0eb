// A browser on the built page, served from a subfolder, and the program to check it against.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** How many milliseconds a test waits for the page. */
const PATIENCE = 30_000;
const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** What the program prints. It exits with 1 when it finds a difference. */
export function program(words, input, profile = "debug") {
  try {
    return execFileSync(join(ROOT, "target", profile, "life-sparse"), words, {
      input,
      stdio: "pipe",
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
  } catch (error) {
    if (error.status === 1) return error.stdout;
    throw error;
  }
}

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, "the tests need Chromium: run `sudo apt-get install chromium`, or set CHROMIUM to its path");
  return found;
}

/** A plain static server. */
function serve() {
  const server = createServer(async ({ url }, response) => {
    const file = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "missing";
    const content = await readFile(join(ROOT, "web/dist", file)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(content);
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

export async function launch() {
  const [server, browser] = await Promise.all([serve(), chromium.launch({ executablePath: findBrowser() })]);
  const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return {
    address,
    /** A new user, who sees the page still unless the options say otherwise. */
    async visit(options = DESKTOP, fragment = "") {
      const context = await browser.newContext({
        reducedMotion: "reduce",
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const user = new User(await context.newPage(), address);
      await user.page.goto(address + fragment);
      await user.page.waitForFunction(() => document.title.includes("·"));
      return user;
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Drives the page by its controls alone. */
class User {
  /** Uncaught errors, and requests that fail or leave the page's folder. */
  faults = [];

  constructor(page, address) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:.*/, address)
          .startsWith(address) || this.faults.push(request.url()),
    );
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async fromMenu(name) {
    await this.press("More");
    await this.page.getByText(name, { exact: true }).click();
  }

  tool(name) {
    return this.page.locator("#tools label", { hasText: name }).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits for a visible element's text or value to be a string, or to match a pattern. */
  async sees(id, expected) {
    const read = () =>
      this.page
        .locator(`#${id}`)
        .evaluate((found) => (found.checkVisibility() ? found.value || found.textContent : ""));
    const fits = (text) => (expected instanceof RegExp ? expected.test(text) : text === expected);
    for (const end = Date.now() + PATIENCE; Date.now() < end; await this.page.waitForTimeout(15)) {
      const text = await read();
      if (fits(text)) return text;
    }
    return assert.fail(`#${id} shows ${JSON.stringify(await read())}, not ${expected}`);
  }

  async chooseFiles(files) {
    await this.press("Open");
    await this.page
      .locator("#file")
      .setInputFiles(
        Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
      );
  }

  /** Opens a pattern's text or name. */
  async open(text) {
    await this.chooseFiles({ "pattern.txt": text });
    await this.hasOpened();
  }

  /** The dialog closes once the pattern has been kept. */
  async hasOpened() {
    await this.page.locator("#open-dialog").waitFor({ state: "hidden", timeout: 120_000 });
    await this.settled();
  }

  async enter(id, text) {
    await this.page.locator(`#${id}`).fill(text);
    await this.keys("Enter");
  }

  async goTo(generation) {
    const typed = BigInt(generation).toLocaleString("en");
    await this.enter("generation", typed);
    // Until the field is left, it shows what was typed.
    await this.page.locator("#canvas:focus").waitFor();
    await this.settled();
    await this.sees("generation", typed);
  }

  /** What a button of the Share dialog saves. */
  async saved(name = "Save the file", format = "rle") {
    await this.press("Share");
    await this.page.locator("#format").selectOption(format);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    await this.keys("Escape");
    return readFile(await download.path());
  }

  /** Checks the cells, their states and places, the rule and the grid. */
  async has(expected) {
    const cells = (text) => program(["convert", "-", "--to", "snapshot"], text).replace(/^#[TDOG].*\n/gm, "");
    assert.equal(cells(await this.saved()), cells(expected));
  }

  /** The engine answers in order, so a frame that is asked for now follows all that has been done. */
  settled() {
    const nextFrame = () =>
      new Promise((resolve) => {
        new MutationObserver(resolve).observe(document.querySelector("#position"), { childList: true });
        document.querySelector("#rule").dispatchEvent(new Event("blur"));
      }).then(() => undefined);
    return this.page.evaluate(nextFrame).then(() => this.page.evaluate(nextFrame));
  }

  /** A pixel in a cell, going by the view that the page has stored. */
  async pixelOf(x, y) {
    await this.settled();
    const box = await this.page.locator("#canvas").boundingBox();
    const { place } = await this.page.evaluate(() =>
      JSON.parse(localStorage[`life-sparse:1:position:${sessionStorage["life-sparse:1:shown"]}`]),
    );
    const side = 2 ** -place.zoom;
    return [
      box.x + box.width / 2 + (x - place.centre[0]) * side + 1,
      box.y + box.height / 2 + (y - place.centre[1]) * side + 1,
    ];
  }

  async drag(from, to) {
    const [start, end] = [await this.pixelOf(...from), await this.pixelOf(...to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up();
  }

  async click(x, y) {
    await this.page.mouse.click(...(await this.pixelOf(x, y)));
  }

  /** Waits for the canvas to show some cells, each `[x, y, colour]`. */
  async seesColours(...cells) {
    const read = () => Promise.all(cells.map(async ([x, y]) => [x, y, await this.#colourOf(x, y)]));
    for (const end = Date.now() + PATIENCE; Date.now() < end && !isDeepStrictEqual(await read(), cells););
    assert.deepEqual(await read(), cells);
  }

  async #colourOf(x, y) {
    const pixel = await this.pixelOf(x, y);
    return this.page.locator("#canvas").evaluate(async (canvas, [left, top]) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const at = [left + 2, top + 2 - canvas.getBoundingClientRect().top].map((each) => each * devicePixelRatio);
      return [
        ...canvas
          .getContext("2d")
          .getImageData(...at, 1, 1)
          .data.slice(0, 3),
      ].join();
    }, pixel);
  }
}

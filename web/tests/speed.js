// Times the page in Chromium against the program on one thread: `npm --prefix web run bench -- FILE@GENERATIONS...`.
// A soup is always timed. Both times are for the run alone, from generation 0 of a pattern that has been read.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, resolve } from "node:path";
import { launch, program } from "./support.js";

const ROUNDS = 3;
const PAN_FRAMES = 120;

const native = (words, input) => program(words, input, "release");
const soup = native(["soup", "--size", "2048x2048", "--seed", "1", "--density", "0.375"]);
const workloads = [["Soup 2048²", soup, 4096]];
for (const argument of process.argv.slice(2)) {
  const [file, generations] = argument.split("@");
  workloads.push([basename(file), readFileSync(resolve(process.env.INIT_CWD ?? "", file)), Number(generations)]);
}

function timeProgram(text, generations) {
  const start = performance.now();
  const { population } = JSON.parse(
    native(["run", "-", "--gens", String(generations), "--threads", "1", "--json"], text),
  );
  return { milliseconds: performance.now() - start, population };
}

/** From Enter in the generation's field until the frame of that generation is shown. */
function timePage(page, generations) {
  return page.evaluate(async (target) => {
    const field = document.querySelector("#generation");
    const start = performance.now();
    field.value = String(target);
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    field.value = "";
    while (field.value !== target.toLocaleString("en")) {
      if (performance.now() - start > 120_000) throw new Error("the page did not reach the generation");
      await new Promise((resume) => setTimeout(resume, 4));
    }
    return {
      milliseconds: performance.now() - start,
      population: Number(document.querySelector("#population").title.replaceAll(",", "")),
    };
  }, generations);
}

/** The frames a second of the page while the view moves on each one, and of new pictures from the engine. */
function timePanning(page) {
  return page.evaluate(async (frames) => {
    const canvas = document.querySelector("#canvas");
    let pictures = 0;
    new MutationObserver(() => pictures++).observe(document.querySelector("#position"), { childList: true });
    const start = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      canvas.dispatchEvent(
        new KeyboardEvent("keydown", { key: frame % 40 < 20 ? "ArrowLeft" : "ArrowRight", bubbles: true }),
      );
      await new Promise(requestAnimationFrame);
    }
    return [frames, pictures].map((count) => Math.round((count * 1000) / (performance.now() - start)));
  }, PAN_FRAMES);
}

const site = await launch();
console.log(cpus()[0].model);
for (const [name, text, generations] of workloads) {
  const times = { loading: [], program: [], page: [] };
  let panning;
  for (let round = 0; round < ROUNDS; round++) {
    times.loading.push(timeProgram(text, 0).milliseconds);
    const expected = timeProgram(text, generations);
    const user = await site.visit();
    await user.open(text);
    const seen = await timePage(user.page, generations);
    if (seen.population !== expected.population) throw new Error(`${name}: the populations differ`);
    times.program.push(expected.milliseconds);
    times.page.push(seen.milliseconds);
    panning = await timePanning(user.page);
    await user.leave();
  }
  const [ours, theirs] = [Math.min(...times.page), Math.min(...times.program) - Math.min(...times.loading)];
  const share = Math.round((100 * theirs) / ours);
  console.log(
    `${name}, ${generations} generations: program ${theirs.toFixed(0)} ms, page ${ours.toFixed(0)} ms, ${share}%; panning at ${panning[0]} frames and ${panning[1]} pictures a second`,
  );
}
await site.close();

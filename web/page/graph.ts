// The population of the generations that have been shown, as a line.
import { brief, byId, element, input } from "./dom";
import { on } from "./messages";
import { onFrame, redraw, type Moment } from "./player";
import { onChange } from "./work";

/** The line keeps this many of the latest points. */
const MAX_POINTS = 1000;

let points: { generation: bigint; population: bigint }[] = [];
let wasPlaying = false;

/** Where a number lies between two others, from 0 to 1. */
function share(value: bigint, least: bigint, most: bigint): number {
  return most === least ? 0.5 : Number(((value - least) * 10_000n) / (most - least)) / 10_000;
}

function record({ frame, isPlaying, hasArrived }: Moment): void {
  if (!hasArrived) return;
  const isJump = !isPlaying && !wasPlaying;
  wasPlaying = isPlaying;
  const point = { generation: BigInt(frame.place.generation), population: BigInt(frame.population) };
  const last = points.at(-1);
  // A straight line across a jump would be a guess.
  if (last && isJump && point.generation > last.generation + 1n) points = [];
  points = [...points.filter(({ generation }) => generation < point.generation).slice(1 - MAX_POINTS), point];
}

function draw(): void {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || element("graph").hidden) return;
  const populations = points.map(({ population }) => population);
  const [least, most] = [populations.reduce((a, b) => (a < b ? a : b)), populations.reduce((a, b) => (a > b ? a : b))];
  const corners = points.map(({ generation, population }) => [
    share(generation, first.generation, last.generation),
    1 - share(population, least, most),
  ]);
  byId("graph-line", SVGPolylineElement).setAttribute("points", corners.join(" "));
  const range = (from: bigint, to: bigint): string => `${brief(String(from))} to ${brief(String(to))}`;
  element("graph-caption").textContent =
    points.length > 1
      ? `Population ${range(least, most)}, generations ${range(first.generation, last.generation)}`
      : "Play to draw the population.";
}

export function setUpGraph(): void {
  on("has-graph", "change", () => {
    element("graph").hidden = !input("has-graph").checked;
    redraw();
  });
  onChange((isNew) => isNew && (points = []));
  onFrame((moment) => {
    record(moment);
    draw();
  });
}

// Paints the engine's latest picture. Moves that the engine has not drawn yet are applied to the
// old picture, so panning and zooming never wait for it.
import type { Picture } from "../generated/engine";
import { byId } from "./dom";

export type Pixel = [number, number];

/** A magnification about a pixel, and then a shift. */
export interface Move {
  about: Pixel;
  factor: number;
  by: Pixel;
}

/** Smaller cells have no lines between them. */
const LINED_CELL_SIZE = 6;

export const canvas = byId("canvas", HTMLCanvasElement);
const samples = document.createElement("canvas");
let picture: Picture | undefined;
const moves: Move[] = [];
let isScheduled = false;

export const size = (): Pixel => [canvas.clientWidth, canvas.clientHeight];
export const middle = (): Pixel => [canvas.clientWidth / 2, canvas.clientHeight / 2];
export const movesPending = (): number => moves.length;

const magnification = (): number => moves.reduce((all, { factor }) => all * factor, 1);

/** The side of a sample on the screen, in pixels. */
export const sampleSize = (): number => (picture?.sampleSize ?? 1) * magnification();

/** Shows a move at once, and gives it back kept within the camera's limits. */
export function addMove(move: Move): Move {
  const [least, most] = picture?.zoomRoom ?? [1, 1];
  const factor = Math.min(Math.max(move.factor, least / magnification()), most / magnification());
  const limited = move.factor === 1 ? move : { ...move, factor };
  moves.push(limited);
  repaint();
  return limited;
}

/** Takes a picture in which the first `drawn` of the pending moves have been made. */
export function showPicture(next: Picture, drawn: number): void {
  picture = next;
  moves.splice(0, drawn);
  const image = new ImageData(new Uint8ClampedArray(next.rgba.buffer), next.columns);
  [samples.width, samples.height] = [image.width, image.height];
  samples.getContext("2d")?.putImageData(image, 0, 0);
  repaint();
}

export function repaint(): void {
  if (!isScheduled) requestAnimationFrame(paint);
  isScheduled = true;
}

function moved(pixel: Pixel): Pixel {
  const apply = ([x, y]: Pixel, { about, factor, by }: Move): Pixel => [
    about[0] + (x - about[0]) * factor + by[0],
    about[1] + (y - about[1]) * factor + by[1],
  ];
  return moves.reduce(apply, pixel);
}

function paint(): void {
  isScheduled = false;
  const context = canvas.getContext("2d", { alpha: false });
  if (!context || !picture) return;
  const [width, height] = size();
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = `rgb(${picture.ground.join()})`;
  context.fillRect(0, 0, width, height);

  const [corner, side] = [moved(picture.corner), sampleSize()];
  context.imageSmoothingEnabled = side * devicePixelRatio < 2;
  context.drawImage(samples, ...corner, samples.width * side, samples.height * side);
  if (side >= LINED_CELL_SIZE && picture.sampleSize >= 2) paintLines(context, corner, side);
  if (picture.selection) paintSelection(context, moved(picture.selection[0]), moved(picture.selection[1]));
}

function paintLines(context: CanvasRenderingContext2D, [left, top]: Pixel, side: number): void {
  const [width, height] = size();
  const thickness = 1 / devicePixelRatio;
  const sharp = (at: number): number => Math.round(at / thickness) * thickness;
  context.fillStyle = `rgb(128 140 155 / ${Math.min(0.22, side / 70)})`;
  for (let x = left % side; x < width; x += side) context.fillRect(sharp(x), 0, thickness, height);
  for (let y = top % side; y < height; y += side) context.fillRect(0, sharp(y), width, thickness);
}

function paintSelection(context: CanvasRenderingContext2D, from: Pixel, to: Pixel): void {
  // A canvas draws nothing for a rectangle that reaches very far out.
  const near = ([x, y]: Pixel): Pixel => [
    Math.min(Math.max(x, -9), size()[0] + 9),
    Math.min(Math.max(y, -9), size()[1] + 9),
  ];
  const [[left, top], [right, bottom]] = [near(from), near(to)];
  context.fillStyle = "rgb(86 180 233 / 0.2)";
  context.strokeStyle = "rgb(40 140 205)";
  context.lineWidth = 2;
  context.fillRect(left, top, right - left, bottom - top);
  context.strokeRect(left, top, right - left, bottom - top);
}

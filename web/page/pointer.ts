// The mouse, pens and fingers on the canvas.
import { canvas, type Pixel } from "./canvas";
import { clearError, on } from "./messages";
import { act, moveView } from "./player";
import { gesture, type Gesture } from "./tools";

/** A pointer that moves fewer pixels than this has tapped. */
const SLOP = 5;
/** The pixels of scrolling that double the zoom. A touchpad's pinch reports far fewer. */
const [WHEEL_PIXELS, PINCH_PIXELS, LINE_PIXELS] = [240, 70, 30];

/** The pointers that are down. */
const pointers = new Map<number, Pixel>();
/** What the first of them is doing. A second finger ends that. */
let press: { gesture: Gesture; from: Pixel; hasStarted: boolean } | undefined;

const distance = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function pixelOf({ clientX, clientY }: MouseEvent): Pixel {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function start(): Promise<unknown> | undefined {
  if (!press || press.hasStarted) return undefined;
  press.hasStarted = true;
  return press.gesture.start?.(press.from);
}

function down(event: PointerEvent): Promise<unknown> | undefined {
  clearError();
  delete canvas.dataset.keyboard;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  if (pointers.size > 1) return finish();
  press = { gesture: event.button === 0 ? gesture() : {}, from: pixelOf(event), hasStarted: false };
  // A finger may be the first of two, so it waits.
  return event.pointerType === "mouse" && press.gesture.start ? start() : undefined;
}

function finish(): Promise<unknown> | undefined {
  const ended = press;
  press = undefined;
  return ended?.hasStarted ? ended.gesture.end?.() : undefined;
}

function move(event: PointerEvent): Promise<unknown> | undefined {
  const [last, now] = [pointers.get(event.pointerId), pixelOf(event)];
  if (!last) return act((engine) => engine.point(...now));
  if (press && !press.hasStarted && distance(now, press.from) < SLOP) return undefined;
  pointers.set(event.pointerId, now);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (press?.gesture.drag) return Promise.all([start(), press.gesture.drag(now)]);
  press = undefined;
  const by: Pixel = [now[0] - last[0], now[1] - last[1]];
  if (!other) {
    moveView({ by });
  } else {
    const about: Pixel = [(last[0] + other[0]) / 2, (last[1] + other[1]) / 2];
    const factor = Math.max(distance(now, other), 1) / Math.max(distance(last, other), 1);
    moveView({ about, factor, by: [by[0] / 2, by[1] / 2] });
  }
  return undefined;
}

function up(event: PointerEvent): Promise<unknown> {
  pointers.delete(event.pointerId);
  const isTap = press && !press.hasStarted && event.type === "pointerup";
  return Promise.all([isTap && (press?.gesture.tap?.(press.from) ?? start()), finish()]);
}

function scroll(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
  moveView({ about: pixelOf(event), factor: 2 ** (-pixels / (event.ctrlKey ? PINCH_PIXELS : WHEEL_PIXELS)) });
}

export function setUpPointer(): void {
  on(canvas, "pointerdown", down);
  on(canvas, "pointermove", move);
  on(canvas, "pointerup", up);
  on(canvas, "pointercancel", up);
  on(canvas, "pointerleave", () => act((engine) => engine.point()));
  on(canvas, "contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", scroll, { passive: false });
}

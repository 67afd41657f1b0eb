// Keys. The centre of the canvas stands in for the pointer, and the arrows move the plane under it.
import { canvas, middle, sampleSize } from "./canvas";
import { rewind, showSpeed, step, togglePlay } from "./controls";
import { element, input, isTyping } from "./dom";
import { attempt, clearError } from "./messages";
import { act, moveView } from "./player";
import { chooseTool, dismiss, gesture, isSelecting, turn, undo } from "./tools";

/** An arrow with Shift moves this many times as far. */
const STRIDE = 10;
/** Zoomed out, an arrow moves at least this many pixels. */
const MIN_STEP = 8;

let isExtendingSelection = false;

const press = (id: string) => (): void => element(id).click();

function pointAtCentre(): Promise<void> {
  canvas.dataset.keyboard = "";
  return act((engine) => engine.point(...middle()));
}

const arrow =
  (right: number, down: number) =>
  (event: KeyboardEvent): Promise<unknown> => {
    const pixels = (sampleSize() >= 2 ? sampleSize() : MIN_STEP) * (event.shiftKey ? STRIDE : 1);
    moveView({ by: [-right * pixels, -down * pixels] });
    return Promise.all([pointAtCentre(), isExtendingSelection && isSelecting() && gesture().drag?.(middle())]);
  };

async function useTool(): Promise<void> {
  const { tap, start, end } = gesture();
  isExtendingSelection = isSelecting() && !isExtendingSelection;
  if (isSelecting() && !isExtendingSelection) return;
  await Promise.all([pointAtCentre(), (tap ?? start)?.(middle()), end?.()]);
}

const changeSpeed = (by: number) => (): void => {
  input("speed").stepUp(by);
  showSpeed();
};

type Keys = Partial<Record<string, (event: KeyboardEvent) => unknown>>;

/** These mean something else on a button or a slider. */
const CANVAS_KEYS: Keys = {
  " ": togglePlay,
  enter: useTool,
  home: rewind,
  arrowleft: arrow(-1, 0),
  arrowright: arrow(1, 0),
  arrowup: arrow(0, -1),
  arrowdown: arrow(0, 1),
};

const KEYS: Keys = {
  n: () => step(false),
  b: () => step(true),
  g: () => input("generation").focus(),
  "[": changeSpeed(-1),
  "]": changeSpeed(1),
  "+": press("zoom-in"),
  "=": press("zoom-in"),
  "-": press("zoom-out"),
  f: press("fit"),
  c: press("follow"),
  m: () => chooseTool("move"),
  d: () => chooseTool("draw"),
  s: () => chooseTool("select"),
  r: () => turn("r90"),
  x: () => turn("flip-x"),
  o: press("open"),
  "?": press("help"),
  delete: press("erase"),
  backspace: press("erase"),
  escape: () => {
    isExtendingSelection = false;
    return dismiss();
  },
};

const CONTROL_KEYS: Keys = {
  z: ({ shiftKey }) => undo(shiftKey),
  y: () => undo(true),
  a: () => act((engine) => engine.selectAll()),
};

export function setUpKeyboard(): void {
  document.addEventListener("keydown", (event) => {
    const isInField = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (isTyping() || isInField || event.altKey || element("menu").matches(":popover-open")) return;
    const key = event.key.toLowerCase();
    const isOnCanvas = event.target === canvas || event.target === document.body;
    const action =
      event.ctrlKey || event.metaKey ? CONTROL_KEYS[key] : (KEYS[key] ?? (isOnCanvas ? CANVAS_KEYS[key] : undefined));
    if (!action) return;
    event.preventDefault();
    clearError();
    attempt(() => action(event));
  });
}

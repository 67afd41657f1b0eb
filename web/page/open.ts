// Every way of opening a pattern: the library, a file, the clipboard, a soup, a link and kept work.
import type { Entry } from "../generated/engine";
import { create, dialog, element, input, isTyping, textarea } from "./dom";
import { call } from "./engine";
import { attempt, on, showError, showReport } from "./messages";
import { play } from "./player";
import { allWork, deleteWork, tabsWork, type Work } from "./store";
import { isDark, wantsLessMotion } from "./theme";
import { chooseTool, takeStamp } from "./tools";
import { open, reopen } from "./work";

const FIRST_PATTERN = "gosper-glider-gun";
/** The first pattern runs to here before it is fitted, so that there is room for its gliders. */
const FIRST_GENERATION = "120";
/** The library's limit on a file, which is checked here so that a larger one is never loaded. */
const MAX_FILE_BYTES = 400 * 2 ** 20;

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name}: too large: the limit is 400 MiB`);
  return new Uint8Array(await file.arrayBuffer());
}

async function openBytes(name: string, bytes: Uint8Array): Promise<void> {
  const warnings = await open(name, (engine) => engine.open(name, bytes));
  dialog("open").close();
  if (warnings.length > 0) showReport(name, warnings.join("\n"));
}

const openText = (name: string, text: string): Promise<void> => openBytes(name, new TextEncoder().encode(text));

/** Rule files are made known first, so that a pattern can come with its own. */
async function openFiles(files: File[]): Promise<void> {
  const rules = files.filter(({ name }) => /\.rule$/i.test(name));
  const [pattern, second] = files.filter((file) => !rules.includes(file));
  if (second) throw new Error("Open one pattern at a time, with its .rule file if it has one.");
  for (const file of rules) {
    const text = new TextDecoder().decode(await bytesOf(file));
    await call((engine) => engine.addRule(file.name.slice(0, -".rule".length), text));
  }
  if (pattern) return openBytes(pattern.name, await bytesOf(pattern));
  dialog("open").close();
  if (rules.length > 0) showReport("Rule added", "Open a pattern that uses it, or type its name under Rule.");
}

async function openSoup(name: string, side: number, density: number, seed: number): Promise<void> {
  await open(name, (engine) => engine.openSoup(side, density, seed));
  dialog("open").close();
}

/** Says whether the address had a link. It is taken out, so that a reload keeps later edits. */
async function openLink(): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  history.replaceState(null, "", location.pathname + location.search);
  await open("Shared pattern", (engine) => engine.openLink(fragment));
  return true;
}

/** A link; or else the work from before; or else something that moves. */
export async function openFirst(): Promise<void> {
  let failure: unknown;
  try {
    if (await openLink().catch((error: unknown) => ((failure = error), false))) return;
    const works = await allWork();
    const work = works.find(({ id }) => id === tabsWork("shown")) ?? works[0];
    if (work) return await reopen(work);
    await open(FIRST_PATTERN, async (engine) => {
      await engine.open("", new TextEncoder().encode(FIRST_PATTERN));
      await engine.goTo(FIRST_GENERATION);
      while (!(await engine.catchUp(100)));
      await engine.fit();
    });
    if (!wantsLessMotion()) play();
  } finally {
    if (failure) showError(failure);
  }
}

function row(title: string, note: string, picture: Node[], choose: () => unknown, second: HTMLElement): HTMLElement {
  const main = create("button", {}, ...picture, create("span", {}, title, create("small", {}, note)));
  on(main, "click", choose);
  return create("li", {}, main, second);
}

function libraryRow({ name, title, description, png }: Entry): HTMLElement {
  const picture = create("img", { alt: "", src: URL.createObjectURL(new Blob([png], { type: "image/png" })) });
  const stamp = create("button", { ariaLabel: `Stamp ${title}` }, "Stamp");
  on(stamp, "click", async () => {
    await takeStamp(name);
    dialog("open").close();
    element("canvas").focus();
  });
  const item = row(title, description, [picture], () => openText(title, name), stamp);
  item.dataset.words = `${name} ${title} ${description}`.toLowerCase();
  return item;
}

function keptRow(work: Work): HTMLElement {
  const remove = create("button", { ariaLabel: `Delete ${work.title}` }, "Delete");
  on(remove, "click", async () => {
    if (!work.isEdited || confirm(`Delete ${work.title}? That cannot be undone.`))
      await deleteWork(work).then(listKept);
  });
  const note = `${work.isEdited ? "Edited" : "Opened"} ${new Date(work.savedAt).toLocaleString()}`;
  return row(work.title, note, [], () => reopen(work).then(() => dialog("open").close()), remove);
}

async function listKept(): Promise<void> {
  element("kept").replaceChildren(...(await allWork()).map(keptRow));
}

function search(): void {
  const words = input("search").value.toLowerCase().split(/\s+/);
  const items = [...element("library").querySelectorAll("li")];
  for (const item of items) item.hidden = !words.every((word) => item.dataset.words?.includes(word));
  element("no-match").hidden = items.some(({ hidden }) => !hidden);
}

let isLibraryDark: boolean | undefined;

async function listLibrary(): Promise<void> {
  if (isLibraryDark === isDark()) return;
  const entries = await call((engine) => engine.catalogue(isDark()));
  isLibraryDark = isDark();
  for (const { src } of element("library").querySelectorAll("img")) URL.revokeObjectURL(src);
  element("library").replaceChildren(...entries.map(libraryRow));
  search();
}

/** A pattern that is pasted while editing becomes the stamp. Otherwise it is opened. */
function paste({ clipboardData }: ClipboardEvent): Promise<void> | undefined {
  if (isTyping() || !clipboardData) return undefined;
  if (clipboardData.files.length > 0) return openFiles([...clipboardData.files]);
  const text = clipboardData.getData("text");
  return element("canvas").dataset.tool === "move" ? openText("Pasted pattern", text) : takeStamp(text);
}

export function setUpOpening(): void {
  on("open", "click", () => {
    dialog("open").showModal();
    return Promise.all([listLibrary(), listKept()]);
  });
  on("search", "input", search);
  on("choose-file", "click", () => input("file").click());
  on("file", "change", () => openFiles([...(input("file").files ?? [])]).finally(() => (input("file").value = "")));
  on("new", "click", () => openSoup("Untitled", 0, 0, 0).then(() => chooseTool("draw")));
  on("paste-form", "submit", () => openText("Pasted pattern", textarea("paste").value));
  on("soup-form", "submit", () => {
    const value = (id: string): number => input(`soup-${id}`).valueAsNumber;
    return openSoup(`Soup ${value("seed")}`, value("side"), value("density"), value("seed"));
  });
  document.addEventListener("paste", (event) => attempt(() => paste(event)));
  addEventListener("hashchange", () => attempt(openLink));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    attempt(() => openFiles(files));
  });
}

// Links, pattern files and pictures.
import { create, dialog, element, input, select, ungrouped } from "./dom";
import { call } from "./engine";
import { on } from "./messages";
import { pause } from "./player";
import { isDark } from "./theme";
import { title } from "./work";

const MAX_NAME_LENGTH = 60;
/** A download needs its address for a little while, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

function download(content: string | Uint8Array, extension: string | undefined): void {
  const name = title()
    .replace(/\.\w+$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, MAX_NAME_LENGTH);
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  create("a", { href, download: `${name.toLowerCase() || "pattern"}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

async function makeLink(): Promise<void> {
  input("link").value = "";
  element("link-row").hidden = true;
  try {
    const fragment = await call((engine) => engine.link());
    input("link").value = `${location.origin}${location.pathname}#${fragment}`;
    element("link-row").hidden = false;
    element("link-note").textContent = "The link itself holds the pattern, the generation and the view.";
  } catch (error) {
    element("link-note").textContent = `No link: ${(error as Error).message}. Send a file instead.`;
  }
}

export function setUpSharing(): void {
  on("share", "click", () => {
    pause();
    dialog("share").showModal();
    return makeLink();
  });
  on("copy-link", "click", async () => {
    input("link").select();
    if (!navigator.clipboard) throw new Error("The link is selected: copy it with your keyboard or menu.");
    await navigator.clipboard.writeText(input("link").value);
    element("link-note").textContent = "The link is copied.";
  });
  on("save-file", "click", async () => {
    const format = select("format");
    download(await call((engine) => engine.write(format.value)), format.selectedOptions[0]?.dataset.extension);
  });
  on("save-png", "click", async () => download(await call((engine) => engine.png(isDark())), "png"));
  on("save-gif", "click", async () => {
    download(await call((engine) => engine.gif(ungrouped(input("gif-length").value), isDark())), "gif");
  });
}

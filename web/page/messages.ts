// Reports and errors, and listeners whose failures become errors on the page.
import { element } from "./dom";

/** Puts the alerts where they can be reached: a dialog shuts out all that is behind it. */
export function raiseAlerts(): void {
  const home = document.querySelector("dialog[open]") ?? element("top");
  if (element("alerts").parentElement !== home) home.append(element("alerts"));
}

export function showError(error: unknown): void {
  const text = error instanceof Error ? error.message : String(error);
  element("error-text").textContent = text;
  element("error").hidden = text === "";
  raiseAlerts();
}

export const clearError = (): void => showError("");

export function showReport(heading: string, text: string, { hasLegend = false } = {}): void {
  element("report-heading").textContent = heading;
  element("report-text").textContent = text;
  element("legend").hidden = !hasLegend;
  element("report").hidden = false;
  say(`${heading}. ${text}`);
}

export function closeReport(): void {
  element("report").hidden = true;
}

/** For a screen reader alone. */
export function say(text: string): void {
  element("spoken").textContent = text;
}

/** Starts a task, and shows its error if it has one. */
export function attempt(task: () => unknown): void {
  new Promise((resolve) => resolve(task())).catch(showError);
}

/** Listens on an element, given by its id or as itself. */
export function on<Type extends keyof HTMLElementEventMap>(
  target: string | HTMLElement,
  type: Type,
  task: (event: HTMLElementEventMap[Type]) => unknown,
): void {
  (typeof target === "string" ? element(target) : target).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    if (type === "submit" || type === "click" || type === "change") clearError();
    attempt(() => task(event));
  });
}

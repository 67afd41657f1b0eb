// Light or dark: as the system has it, until the user chooses.

const KEY = "life-sparse:theme";
const system = matchMedia("(prefers-color-scheme: dark)");

export function isDark(): boolean {
  const chosen = document.documentElement.dataset.theme;
  return chosen ? chosen === "dark" : system.matches;
}

export function chooseTheme(wantsDark: boolean): void {
  localStorage.setItem(KEY, (document.documentElement.dataset.theme = wantsDark ? "dark" : "light"));
}

export function watchTheme(changed: () => void): void {
  system.addEventListener("change", changed);
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
  changed();
}

export const wantsLessMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

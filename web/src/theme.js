/** Light or dark: the system's choice, until the user makes another. */

const system = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
const root = document.documentElement;

// Reading `system.matches` just after a change would make Chromium drop its "change" event.
let systemIsDark = system.matches;
system.addEventListener("change", ({ matches }) => {
  systemIsDark = matches;
});

export const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark);

export function toggleTheme() {
  root.dataset.theme = isDark() ? "light" : "dark";
  try {
    localStorage.setItem("pyml.theme", root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts for this visit.
  }
  changes.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  for (const source of [system, changes]) source.addEventListener("change", listener);
}

try {
  const stored = localStorage.getItem("pyml.theme");
  if (stored) root.dataset.theme = stored;
} catch {
  // With storage blocked, the system's choice stands.
}

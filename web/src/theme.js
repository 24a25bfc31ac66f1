/**
 * How the page looks. It is light or dark as the system is, until the user chooses. Projector mode
 * makes everything larger.
 */

import { framed } from "./embed/framed.js";

/** As in `index.html?projector`. */
export const PROJECTOR = "projector";

const system = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
const root = document.documentElement;

// Reading `system.matches` just after a change would make Chromium drop its "change" event.
let systemIsDark = system.matches;
/** @type {number | undefined} */
let knownScale;

export const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark);

export const isProjecting = () => root.hasAttribute("data-projector");

const readScale = () => Number(getComputedStyle(root).getPropertyValue("--scale")) || 1;

/** How much larger than usual to draw what is measured in pixels: `--scale` in the styles. */
export function scale() {
  knownScale ??= readScale();
  return knownScale;
}

/** The page's address with no scene, to hand to someone whose screen may be no projector. */
export function plainAddress() {
  const address = new URL(location.href.split("#")[0]);
  if (address.searchParams.has(PROJECTOR)) address.searchParams.delete(PROJECTOR);
  return address.href;
}

export function toggleTheme() {
  root.dataset.theme = isDark() ? "light" : "dark";
  remember("theme", root.dataset.theme);
  announce();
}

export function toggleProjector() {
  const on = root.toggleAttribute("data-projector");
  if (!framed) {
    remember(PROJECTOR, on ? "on" : "off");
    history.replaceState(history.state, "", plainAddress() + location.hash); // or a reload would undo it
  }
  announce();
}

/** Call back when the colours or the scale change. @param {() => void} listener */
export function onThemeChange(listener) {
  changes.addEventListener("change", listener);
}

function announce() {
  knownScale = undefined;
  changes.dispatchEvent(new Event("change"));
}

/** @param {string} name @param {string} choice */
function remember(name, choice) {
  try {
    localStorage.setItem(`pyml.${name}`, choice);
  } catch {
    // With storage blocked, the choice lasts for this visit.
  }
}

/** @param {string} name */
function remembered(name) {
  try {
    return localStorage.getItem(`pyml.${name}`);
  } catch {
    return null;
  }
}

system.addEventListener("change", ({ matches }) => {
  systemIsDark = matches;
  announce();
});
addEventListener("resize", () => isProjecting() && scale() !== readScale() && announce());

const theme = remembered("theme");
if (theme) root.dataset.theme = theme;
// A frame's size was chosen for the mode that its address names.
root.toggleAttribute(
  "data-projector",
  new URLSearchParams(location.search).has(PROJECTOR) ||
    (!framed && remembered(PROJECTOR) === "on"),
);

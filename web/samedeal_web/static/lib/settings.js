// Settings persist in this browser, follow across tabs, and show on <html> for the CSS:
// `leftHanded` is `[data-left-handed]` while it is on, and `theme` is `[data-theme="dark"]`.

const DEFAULTS = {
  /** "auto", "light" or "dark" */
  theme: "auto",
  /** "auto", or a language's code */
  language: "auto",
  /** "blue", "red" or "night" */
  back: "blue",
  /** "green", "blue" or "wine" */
  felt: "green",
  fourColour: false,
  leftHanded: false,
  closedColumns: false,
  /** "auto", "on" or "off" */
  largeIndex: "auto",
  sound: false,
  autoPlay: false,
  sendHome: true,
  hideClock: false,
  askBeforeHelp: true,
  neverPeek: false,
  winnableOnly: true,
};
const STORAGE_KEY = "samedeal.settings";

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Set<() => void>} */
const listeners = new Set();
let current = load();

/** @template {keyof Settings} Name @param {Name} name */
export function setting(name) {
  return current[name];
}

/** @template {keyof Settings} Name @param {Name} name @param {Settings[Name]} value */
export function setSetting(name, value) {
  current = { ...current, [name]: value };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(current));
  } catch {
    // Storage is blocked or full: the setting lasts as long as the page.
  }
  apply();
}

/** @param {string} family @returns {any} a setting that has no default */
const knows = (family) => `knows${family[0].toUpperCase()}${family.slice(1)}`;
/** @param {string} family */
export const hasLearnt = (family) => Boolean(setting(knows(family)));
/** @param {string} family */
export const noteLearnt = (family) => setSetting(knows(family), true);

/** Returns a function that stops listening. @param {() => void} listener */
export function onSettings(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @returns {Settings} */
function load() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

function apply() {
  const { dataset } = document.documentElement;
  for (const name of /** @type {(keyof Settings)[]} */ (Object.keys(DEFAULTS))) {
    const value = current[name];
    if (value === false) delete dataset[name];
    else dataset[name] = value === true ? "" : value;
  }
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key }) => {
  if (key !== STORAGE_KEY) return;
  current = load();
  apply();
});
apply();

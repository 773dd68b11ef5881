// What the oldest browsers lack, by MDN's browser-compat-data.

const data = require("@mdn/browser-compat-data");
const OLDEST = require("./oldest.json");

/** Features, with their parts, that a page does without: a nicety, or a call that is guarded. */
const OPTIONAL = [
  "api.Navigator.share",
  "api.Navigator.userActivation",
  "api.Navigator.wakeLock",
  "api.UserActivation",
  "api.WakeLock",
  "api.WakeLockSentinel",
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  "css.properties.text-size-adjust",
  "css.properties.text-wrap",
];

/** Versions are like "16.4" or "≤18"; false and "preview" are later than any. */
function order(version) {
  const [major, minor = 0] = `${version}`.replace("≤", "").split(".").map(Number);
  return Number.isNaN(major) ? Infinity : major * 100 + minor;
}

/** The feature at a path such as "css.types.color", if MDN knows it. */
const feature = (path) => path.split(".").reduce((node, key) => node?.[key], data);

/** The browsers that lack a feature, though it is written with each of these prefixes. */
function lacking(path, prefixes = [""]) {
  const support = feature(path)?.__compat?.support;
  if (!support || OPTIONAL.some((name) => `${path}.`.startsWith(`${name}.`))) return [];
  const works = (version) => (entry) =>
    !entry.flags &&
    !entry.alternative_name &&
    prefixes.includes(entry.prefix ?? "") &&
    order(entry.version_added) <= order(version) &&
    order(version) < order(entry.version_removed);
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser]].flat().some(works(version)))
    .map((browser) => browser.join(" "));
}

/** What is wrong with using a feature, or null. */
function fault(path, prefixes) {
  const browsers = lacking(path, prefixes);
  return browsers.length ? `${path} is missing from ${browsers.join(", ")}` : null;
}

module.exports = { fault, feature };

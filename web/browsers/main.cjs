// Run by ./check. It also proves itself: each line of the too-new files must be refused.

const { readFileSync } = require("node:fs");
const { relative, resolve } = require("node:path");
const ts = require("typescript");
const { checkScripts } = require("./scripts.cjs");
const { checkStyles } = require("./styles.cjs");

const samples = ["too-new.css", "too-new.js"].map((name) => resolve(name));
const client = ts.sys.readDirectory(resolve("../samedeal_web/static"), [".css", ".js"]);
const files = [...client, ...samples];

const faults = new Set();
const refused = new Set();
const place = (file, line) => `${relative("../..", file)}:${line}`;

function report(file, line, text) {
  if (!text) return;
  if (samples.includes(file)) refused.add(place(file, line));
  else faults.add(`${place(file, line)}: ${text}`);
}

for (const file of files) if (file.endsWith(".css")) checkStyles(file, report);
checkScripts(
  files.filter((file) => file.endsWith(".js")),
  report,
);
for (const file of samples) {
  for (const [index, text] of readFileSync(file, "utf8").split("\n").entries()) {
    const at = place(file, index + 1);
    if (/^[^/]/.test(text) && !refused.has(at)) faults.add(`${at}: should have been refused`);
  }
}

console.log(
  [...faults, `Oldest browsers: ${client.length} files, ${faults.size} faults.`].join("\n"),
);
process.exitCode = faults.size ? 1 : 0;

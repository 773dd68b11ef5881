// The check must refuse each of these lines.
[2, 1].toSorted();
Object.groupBy([], String);
Promise.withResolvers();
const { any } = AbortSignal;
AbortSignal.any([]);
URL.canParse("/");
"text".isWellFormed();
new Set().union(new Set());
new Map().keys().toArray();
new Intl.Segmenter();
new CompressionStream("gzip");
requestIdleCallback(() => {});
window.requestIdleCallback(() => {});
navigator.getGamepads()[0].vibrationActuator;
document.querySelector("div")?.showPopover();
Object.assign(document.body, { popover: "auto" });
class Card { static {} }
const behind = /(?<=a)b/;
await import("./main.cjs");
const sets = /[\p{L}--[a-z]]/v;

// The page's one socket. It needs a player (`ensurePlayer`), and reconnects by itself.
// It ends with its player, and so do its listeners and the requests that are waiting.

import { askSite, Refused } from "./api.js";
import { t } from "./i18n.js";
import { difference, doubtPlayer, isPaused, onPlayer, shownId } from "./player.js";

/** @typedef {"idle" | "connecting" | "open" | "offline"} State */

const PING_EVERY_MS = 5000;
const SILENCE_MS = 10_000;
// These may wait for the solver, and every later reply waits behind them.
const SLOW = ["start", "hint", "analysis", "race.create", "race.quick", "race.rematch"];
const SLOW_SILENCE_MS = 150_000;
const PROBE_MS = 1000;
const SESSION_ENDED = 1008;
const LONGEST_RETRY_MS = 5000;
// A reconnection or a wait that is quicker than this is not worth a banner.
const BANNER_AFTER_MS = 800;

/** @type {WebSocket | null} */
let socket = null;
/** @type {State} */
let state = "idle";
let failures = 0;
let lastId = 0;
let heardAt = 0;
let retryTimer = 0;
let clock = { offsetMs: Date.now() - performance.now(), errorMs: Number.POSITIVE_INFINITY };
/** @type {string[]} Asked for before the first connection opened. */
const unsent = [];
/** @type {Map<number, {type: string, sentAt: number, resolve: (reply: any) => void,
 *   reject: (error: Refused) => void}>} */
const waiting = new Map();
const bannerText = new Text();
let events = new EventTarget();

/**
 * Sent at once and in order. Rejects with Refused, whose reason is "offline" if the connection is
 * down or drops before the reply. Requests made before the first connection wait for it.
 * @param {{type: string} & Record<string, unknown>} message
 * @returns {Promise<any>}
 */
export function request(message) {
  start();
  if (state === "idle") return Promise.reject(Refused.playerChanged());
  if (state === "offline") return Promise.reject(Refused.offline());
  const id = ++lastId;
  const frame = JSON.stringify({ ...message, id });
  if (state === "open") socket?.send(frame);
  else unsent.push(frame);
  const asked = { type: message.type, sentAt: performance.now() };
  if (SLOW.includes(asked.type)) setTimeout(showBanner, BANNER_AFTER_MS + 1);
  return new Promise((resolve, reject) => waiting.set(id, { ...asked, resolve, reject }));
}

/** Each of the `on` functions listens until `signal`, or until the function it returns is called.
 * @param {string} type @param {(message: any) => unknown} listener @param {AbortSignal} [signal] */
export function onPush(type, listener, signal) {
  return listen(`push ${type}`, listener, signal);
}

/** Called at each connection from now on: not for one that is open already.
 * @param {() => unknown} listener @param {AbortSignal} [signal] */
export function onOpen(listener, signal) {
  if (!signal?.aborted) start();
  return listen("open", listener, signal);
}

/** The server's clock, in ms. It is set before any other reply arrives. */
export function serverNow() {
  return performance.now() + clock.offsetMs;
}

/** Sets that clock for a page that has no socket. @param {number} nowMs */
export function setServerNow(nowMs) {
  clock = { offsetMs: nowMs - performance.now(), errorMs: Number.POSITIVE_INFINITY };
}

/** @param {string} name @param {(detail: any) => unknown} listener @param {AbortSignal} [signal] */
function listen(name, listener, signal) {
  const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
  events.addEventListener(name, relay, { signal });
  return () => events.removeEventListener(name, relay);
}

/** @param {string} name @param {unknown} [detail] */
function emit(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

function start() {
  if (state !== "idle" || isPaused() || shownId() === "none") return;
  state = "connecting";
  connect();
}

function end() {
  events = new EventTarget();
  failures = 0;
  clearTimeout(retryTimer);
  close("idle", Refused.playerChanged());
}

/** A browser that says it is offline may still reach a server on the same machine. */
function probe() {
  const [probed, sentAt] = [socket, performance.now()];
  // A ping would wait behind these, which `isDead` looks after.
  if ([...waiting.values()].some(({ type }) => SLOW.includes(type))) return;
  ping();
  setTimeout(() => probed && socket === probed && heardAt < sentAt && dropped(), PROBE_MS);
}

/** A connection can die without closing, as when a phone leaves its network. */
function isDead() {
  if (!socket) return false;
  if (state !== "open") return performance.now() - heardAt > SILENCE_MS;
  const [oldest] = waiting.values();
  if (!oldest) return false;
  const silentMs = performance.now() - Math.max(heardAt, oldest.sentAt);
  return silentMs > (SLOW.includes(oldest.type) ? SLOW_SILENCE_MS : SILENCE_MS);
}

function connect() {
  const url = new URL("api/v1/ws", document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url, `player.${shownId()}`);
  heardAt = performance.now();
  socket.onopen = opened;
  socket.onclose = ({ code }) => {
    dropped();
    if (code === SESSION_ENDED) doubtPlayer();
  };
  socket.onmessage = ({ data }) => received(JSON.parse(data));
}

function opened() {
  failures = 0;
  setState("open");
  ping();
  for (const frame of unsent.splice(0)) socket?.send(frame);
  emit("open");
}

/** @param {any} message */
function received(message) {
  heardAt = performance.now();
  if (!("id" in message)) return emit(`push ${message.type}`, message);
  const asked = waiting.get(message.id);
  waiting.delete(message.id);
  if (asked && SLOW.includes(asked.type)) showBanner();
  if (message.type === "error") asked?.reject(new Refused(message));
  else asked?.resolve(message);
}

function dropped() {
  close("offline", Refused.offline());
  retryLater();
}

/** @param {State} next @param {Refused} cause */
function close(next, cause) {
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
  unsent.length = 0;
  setState(next);
  for (const { reject } of waiting.values()) reject(cause);
  waiting.clear();
}

function retryLater() {
  // Spread out, so that a restarted server is not met by everyone at once.
  const delayMs = Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  clearTimeout(retryTimer);
  retryTimer = setTimeout(retry, delayMs);
}

/** A failed handshake tells no cause, so ask first whether the player is still the same. */
async function retry() {
  const isDown = () => state === "offline" && !socket;
  if (!isDown()) return;
  try {
    const site = await askSite();
    if (!isDown()) return;
    if (difference(site) !== "player") return connect();
    doubtPlayer();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
  retryLater();
}

async function ping() {
  if (state !== "open") return;
  const sentAt = performance.now();
  const pong = await request({ type: "ping" }).catch(() => null);
  if (!pong) return;
  const errorMs = (performance.now() - sentAt) / 2;
  const offsetMs = pong.now_ms - sentAt - errorMs;
  // Keep the sharpest reading, unless a clock has jumped (a sleeping phone's stands still).
  const jumped = Math.abs(offsetMs - clock.offsetMs) > errorMs + clock.errorMs;
  if (errorMs < clock.errorMs || jumped) clock = { offsetMs, errorMs };
}

/** @param {State} next */
function setState(next) {
  if (next === state) return;
  state = next;
  setTimeout(showBanner, next === "offline" ? BANNER_AFTER_MS : 0);
}

function showBanner() {
  const banner = document.getElementById("connection");
  const sentBefore = performance.now() - BANNER_AFTER_MS;
  // An analysis shows its own progress.
  const slow = [...waiting.values()].find(
    ({ type, sentAt }) => SLOW.includes(type) && type !== "analysis" && sentAt <= sentBefore,
  );
  const wait = slow && (slow.type === "hint" ? "hint" : "deal");
  const text = state === "offline" ? t("connection.offline") : wait ? t(`waiting.${wait}`) : "";
  if (text === bannerText.data) return;
  bannerText.data = text;
  // Otherwise the banner may be naming a new player.
  if (text) banner?.replaceChildren(bannerText);
  else bannerText.remove();
}

setInterval(() => (isDead() ? dropped() : waiting.size || ping()), PING_EVERY_MS);
addEventListener("offline", probe);
addEventListener("online", retry);
document.addEventListener("visibilitychange", () => (socket ? ping() : retry()));
onPlayer("change", end);

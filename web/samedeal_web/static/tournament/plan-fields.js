// The fields of one preset: its times in view, and all else folded away.

import { div, fill, h } from "../lib/dom.js";
import { gameOptions, select, tick } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { serverNow } from "../lib/socket.js";
import { allZones, momentOf, OWN_ZONE, wallTime } from "../lib/zones.js";
import { checked, startFault } from "./fields.js";
import { DAY_SECONDS, timesOf, usualSeconds } from "./presets.js";
import { LIVE_SPARE_SECONDS } from "./schedule.js";
import { lasting, when } from "./words.js";

/** @import {Site} from "#messages" */
/** @import {Plan} from "./presets.js" */

const MOST_ROUNDS = 30;
const MOST_OPEN_DAYS = 90;
const SECONDS = {
  seconds: [60, 120, 180, 300, 600, 900, 1800],
  spare: [20, 60, LIVE_SPARE_SECONDS],
  gap: [30, 60, 120, 300],
  open: [0.25, 0.5, 1, 2, 3, 7].map((days) => days * DAY_SECONDS),
};

/** @param {Site} site @param {Plan} plan @param {string[]} variants Of the first rounds, at least one. */
export function planFields(site, plan, variants) {
  const { preset } = plan;
  let { keepsSeconds } = plan;
  /** @param {string} label @param {number} ms */
  const moment = (label, ms) =>
    checked(label, h("input", { type: "datetime-local", value: wallTime(ms) }));
  /** @param {string} label @param {number} value */
  const count = (label, value) =>
    checked(
      label,
      h("input", { type: "number", inputmode: "numeric", min: 1, max: MOST_ROUNDS, value }),
    );
  /** @param {keyof typeof SECONDS} name */
  const length = (name) => {
    const all = [...new Set([...SECONDS[name], plan[name]])].sort((a, b) => a - b);
    const options = all.map((seconds) => [`${seconds}`, lasting(seconds)]);
    return select(t(`organise.length.${name}`), options, `${plan[name]}`);
  };
  const atOnce = tick(t("organise.atOnce"), { checked: plan.startsMs === null });
  const start = moment(t("organise.start"), plan.startsMs ?? serverNow());
  const until = moment(t("organise.until"), plan.untilMs);
  const zones = allZones().map((name) => [name, name.replaceAll("_", " ")]);
  const zone = select(t("organise.zone"), zones, OWN_ZONE);
  const rounds = count(t("tournament.rounds"), plan.rounds);
  const bestOf = count(t("organise.bestOf"), plan.bestOf);
  const [seconds, spare, gap, open] = [
    length("seconds"),
    length("spare"),
    length("gap"),
    length("open"),
  ];
  const each = Array.from({ length: MOST_ROUNDS }, (_, n) =>
    select(t("race.round", { round: n + 1 }), gameOptions(site), variants[n] ?? variants[0]),
  );
  const game = select(
    t("label.game"),
    [...gameOptions(site), ["", t("organise.mixed")]],
    "",
    (variant) => {
      if (variant) for (const { input } of each) input.value = variant;
      else more.open = true;
    },
  );
  const summary = h("p", { class: "fine", role: "status" });
  const more = h(
    "details",
    {},
    h("summary", {}, t("organise.more")),
    div(
      "stack",
      div(
        "pairs",
        rounds,
        bestOf,
        seconds,
        { live: [spare, gap], friday: [], league: [open] }[preset],
      ),
      div("pairs", each),
    ),
  );
  const element = div(
    "stack",
    game,
    preset !== "live" && atOnce,
    div("pairs wide", start, preset === "friday" && until, zone),
    more,
    summary,
  );

  /** @returns {Plan} */
  const read = () => ({
    ...plan,
    rounds: rounds.input.valueAsNumber,
    bestOf: bestOf.input.valueAsNumber,
    startsMs: atOnce.input.checked ? null : momentOf(start.input.value, zone.input.value),
    untilMs: momentOf(until.input.value, zone.input.value),
    seconds: Number(seconds.input.value),
    spare: Number(spare.input.value),
    gap: Number(gap.input.value),
    open: Number(open.input.value),
  });
  const chosen = () => each.slice(0, read().rounds || 0).map(({ input }) => input.value);

  /** Each field with its fault, if any. @returns {[typeof start, string | false][]} */
  function faults() {
    const now = read();
    const { starts_ms, open_seconds } = timesOf(now, serverNow());
    const isCount = (/** @type {number} */ value, /** @type {number} */ most) =>
      Number.isInteger(value) && value >= 1 && value <= most;
    const most = isCount(now.rounds, MOST_ROUNDS) ? now.rounds : MOST_ROUNDS;
    const hasDeadline = preset === "friday" && !Number.isNaN(starts_ms);
    return [
      [start, startFault(starts_ms, serverNow())],
      [until, hasDeadline && deadlineFault(open_seconds, now.seconds)],
      [
        rounds,
        !isCount(now.rounds, MOST_ROUNDS) && t("organise.fault.count", { most: MOST_ROUNDS }),
      ],
      [bestOf, !isCount(now.bestOf, most) && t("organise.fault.count", { most })],
    ];
  }

  function follow() {
    start.hidden = atOnce.input.checked;
    const variants = chosen();
    for (const [n, field] of each.entries()) field.hidden = n >= variants.length;
    if (variants.length) game.input.value = new Set(variants).size > 1 ? "" : variants[0];
    if (!keepsSeconds) seconds.input.value = `${usualSeconds(preset, variants)}`;
    const text = faults().some(([, fault]) => fault) ? "" : outline(read());
    if (summary.textContent !== text) fill(summary, text);
  }

  seconds.input.addEventListener("change", () => {
    keepsSeconds = true;
  });
  let countsAll = plan.bestOf === plan.rounds;
  bestOf.input.addEventListener("input", () => {
    countsAll = bestOf.input.value === rounds.input.value;
  });
  rounds.input.addEventListener("change", () => {
    const now = read();
    if (now.rounds >= 1 && now.rounds <= MOST_ROUNDS && (countsAll || now.bestOf > now.rounds))
      bestOf.input.value = rounds.input.value;
  });
  element.addEventListener(
    "change",
    ({ target }) => (target === game.input && !game.input.value) || follow(),
  );
  follow();

  return {
    element,
    variants: chosen,
    /** By the server's names for them. */
    fields: { starts_ms: start, open_seconds: until, variants: rounds, best_of: bestOf },
    /** Null if a field is wrong, which then says so. */
    terms() {
      // The last first, so that the focus ends on the first that is wrong.
      const wrong = faults()
        .reverse()
        .filter(([field, fault]) => field.blame(fault));
      if (wrong.length) return null;
      return { ...timesOf(read(), serverNow()), variants: chosen(), best_of: read().bestOf };
    },
  };
}

/** @param {number} openSeconds @param {number} seconds */
function deadlineFault(openSeconds, seconds) {
  if (Number.isNaN(openSeconds)) return t("organise.fault.time");
  if (openSeconds < seconds) return t("organise.fault.soon", { time: lasting(seconds) });
  const isLate = openSeconds > MOST_OPEN_DAYS * DAY_SECONDS;
  return isLate && t("organise.fault.late", { days: MOST_OPEN_DAYS });
}

/** In the reader's own zone, whichever the fields are in. @param {Plan} plan */
function outline(plan) {
  const now = serverNow();
  const { starts_ms, open_seconds, every_seconds } = timesOf(plan, now);
  const endsMs = starts_ms + 1000 * ((plan.rounds - 1) * every_seconds + open_seconds);
  const terms = t("tournament.terms", { count: plan.rounds, time: lasting(plan.seconds) });
  return t("organise.outline", { terms, from: when(starts_ms, now), to: when(endsMs, now) });
}

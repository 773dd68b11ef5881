// What a clock on the wall reads in a time zone, written as "2027-03-01T17:00".

const DAY_MS = 86_400_000;

export const OWN_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

export const allZones = () =>
  [...new Set([OWN_ZONE, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();

/** @param {number} ms */
export function wallTime(ms, timeZone = OWN_ZONE) {
  const parts = new Intl.DateTimeFormat("en", {
    timeZone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  }).formatToParts(ms);
  const { year, month, day, hour, minute } = Object.fromEntries(
    parts.map(({ type, value }) => [type, value]),
  );
  return `${year}-${month}-${day}T${hour}:${minute}`;
}

/** When the clock reads so; NaN for what is no time. Where clocks change, a time that comes twice
 * is the first, and one that is skipped is an hour later. @param {string} wall */
export function momentOf(wall, timeZone = OWN_ZONE) {
  const asUtc = Date.parse(`${wall}Z`);
  if (Number.isNaN(asUtc)) return asUtc;
  const readings = [asUtc - DAY_MS, asUtc + DAY_MS].map(
    (ms) => asUtc - (Date.parse(`${wallTime(ms, timeZone)}Z`) - ms),
  );
  return readings.find((ms) => ms && wallTime(ms, timeZone) === wall) ?? readings[0];
}

// Calendar days, written as "2027-03-01". They belong to the server's calendar, not to a time zone.

const DAY_MS = 86_400_000;

/** @param {string} date @param {number} days */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The month after or before one such as "2027-03". @param {string} month @param {1 | -1} step */
export function stepMonth(month, step) {
  return addDays(`${month}-01`, step < 0 ? -1 : 31).slice(0, 7);
}

/** The first day of a date's week. @param {string} date */
export function monday(date) {
  return addDays(date, -((new Date(date).getUTCDay() + 6) % 7));
}

/** @param {string | null} text @returns {text is string} */
export function isDate(text) {
  if (!text || !/^2\d{3}-\d\d-\d\d$/.test(text)) return false;
  return !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

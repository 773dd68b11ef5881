// A list of standings on a projector, where all of it must be in view at once.

// One more column begins at each of these numbers of players.
const COLUMN_FROM = [7, 13, 34];

/** @param {HTMLElement} list */
export function spreadInColumns(list) {
  const players = list.childElementCount;
  const columns = 1 + COLUMN_FROM.filter((from) => players >= from).length;
  list.classList.toggle("crowded", columns > 2);
  list.style.setProperty("--rows", `${Math.ceil(players / columns) || 1}`);
}

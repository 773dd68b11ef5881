/** What TriPeaks moves do to the cards in view. A card that only the server can name is "?". */

/** @typedef {{peaks: (string | null)[], waste: string[], stock: number, streak: number}} View */

const RANKS = "A23456789TJQK";
/** For each covered place, the left one of the two that cover it. */
const COVERS = [3, 5, 7, 9, 10, 12, 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26];
const PEAKS = 3;
const PEAK_BONUS = 15;
const LAST_PEAK_BONUS = 30;

/** @param {View} view */
export const won = ({ peaks }) => peaks.every((card) => card === null);

/** Whether a card has turned up that the server has yet to name. @param {View} view */
export function awaitsCard({ peaks, waste }) {
  const turned = COVERS.some(
    (left, place) => peaks[place] === "?" && !peaks[left] && !peaks[left + 1],
  );
  return turned || waste.at(-1) === "?";
}

/** @param {View} view @returns {string[]} */
export function moves(view) {
  const top = RANKS.indexOf(view.waste[view.waste.length - 1][0]);
  const plays = view.peaks.flatMap((card) => {
    if (!card || card === "?" || top < 0) return [];
    return [1, 12].includes(Math.abs(RANKS.indexOf(card[0]) - top)) ? [card] : [];
  });
  return view.stock && !won(view) ? [...plays, "draw"] : plays;
}

/** @param {View} view @param {string} move a legal one
 * @returns {import("../types.js").Outcome<View>} */
export function play(view, move) {
  const top = view.waste.slice(-1);
  if (move === "draw") {
    return { view: { ...view, waste: [...top, "?"], stock: view.stock - 1, streak: 0 }, points: 0 };
  }
  const peaks = view.peaks.map((card) => (card === move ? null : card));
  const streak = view.streak + 1;
  const peakBonus = peaks.slice(0, PEAKS).some(Boolean) ? PEAK_BONUS : LAST_PEAK_BONUS;
  const bonus = view.peaks.indexOf(move) < PEAKS ? peakBonus : 0;
  return {
    view: { ...view, peaks, waste: [...top, move], streak },
    points: streak + bonus,
    streak,
    bonus: bonus ? { text: "game.peak", bonus } : undefined,
  };
}

/** @param {string} move */
export const route = (move) => (move === "draw" ? null : { card: move, pile: "waste" });

/** @param {View} view @param {string} card */
export const choices = (view, card) => moves(view).filter((move) => move === card);

/** @param {string} name */
export const pile = (name) => ({ kind: name.startsWith("peak") ? "peaks" : name });

// A daily's or a week's board, kept live, with the player's own row wherever it stands.

import { PAGE_ROWS, pollBoard, readBoard, watchBoard } from "./board-feed.js";
import { boardTable } from "./board-table.js";
import { fill, h, keepingFocus, p, useStyles } from "./dom.js";
import { errorText, useTexts } from "./i18n.js";

/** @import {Refused} from "./api.js" */
/** @import {Board, Site} from "#messages" */
/**
 * @typedef {object} Options
 * @property {Site} site
 * @property {AbortSignal} signal Stops it.
 * @property {string} variant
 * @property {string} date Never "today", which turns into another board at midnight.
 * @property {"day" | "week"} [period]
 * @property {string | null} [group]
 * @property {boolean} [around] The rows around the player's own.
 * @property {number} [offset]
 * @property {number} [rows] Show no more than this, up to PAGE_ROWS.
 * @property {boolean} [closed] It is final, and a day's games can be watched.
 * @property {(board: Board) => Node} [footer] In place of the line that says where the rows stop.
 * @property {string} [whole] Where that line leads.
 * @property {() => unknown} [onDrawn]
 */

/** Its `refresh` reads it again, for a change that is not pushed at once. @param {Options} options */
export function liveBoard(options) {
  const element = h("div", { class: "board", "aria-busy": "true" });
  /** @type {(() => unknown)[]} */
  const feeds = [];
  Promise.all([useTexts("board"), useStyles("board")]).then(() => follow(element, options, feeds));
  return Object.assign(element, { refresh: () => feeds.map((askAgain) => askAgain()) });
}

/** @param {HTMLElement} element @param {Options} options @param {(() => unknown)[]} feeds */
function follow(element, options, feeds) {
  const { site, variant, date, period = "day", group = null, offset = 0, closed } = options;
  const { signal, rows = PAGE_ROWS } = options;
  if (signal.aborted) return;
  const { me } = site;
  const query = { variant, date, period, group, around: Boolean(options.around && me) };
  /** @type {{board?: Board, near?: Board}} `near` is the rows around the player's own. */
  const known = {};
  let shown = "";

  /** @param {"board" | "near"} part @param {typeof query} asked @param {number} from */
  const listen = (part, asked, from) => {
    const onBoard = (/** @type {Board} */ board) => {
      known[part] = board;
      if (known.board) draw(known.board);
    };
    const feed = closed ? readBoard : me && !from ? watchBoard : pollBoard;
    feeds.push(feed(asked, { signal, onBoard, onRefused }, from));
  };
  const onRefused = (/** @type {Refused} */ error) => {
    element.removeAttribute("aria-busy");
    if (!shown) fill(element, p("empty", errorText(error)));
  };
  const draw = (/** @type {Board} */ board) => {
    if (me && !query.around && feeds.length === 1 && mayLeaveOut(board, rows, me.id)) {
      listen("near", { ...query, around: true }, 0);
    }
    // A reply has an id, and a push of the same board has none.
    const content = JSON.stringify([board, known.near].map((each) => ({ ...each, id: 0 })));
    if (content === shown) return;
    shown = content;
    element.removeAttribute("aria-busy");
    keepingFocus(() => fill(element, boardTable(board, known.near, options)), element);
    options.onDrawn?.();
  };
  listen("board", query, offset);
}

/** Whether the player's row, or the next one, which may share its rank, can be out of view.
 * @param {Board} board @param {number} rows @param {string} me */
function mayLeaveOut({ entries, total }, rows, me) {
  const inView = entries.slice(0, rows);
  return total > inView.length && !inView.slice(0, -1).some(({ player }) => player.id === me);
}

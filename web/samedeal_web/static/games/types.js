// What a game's folder provides, for the type checker.

/**
 * about.js, which every page loads.
 * @typedef {object} About
 * @property {string} family the folder's name, as in the engine
 * @property {Record<string, {freeDraws?: boolean}>} variants by id. The first that a site offers
 *   has the game's tile
 * @property {number} dealt how many cards of the deck go to the table, and not to the stock
 * @property {boolean} [hidesNothing] every card is dealt face up: there is no stock and no chance
 * @property {{prefix: string, last: number}} [numbered] its seeds that name a deal by a number from 1.
 *   It then has the text `numbered.FAMILY`, and numbered.js, whose `deckOf` gives a number's deck
 * @property {number} topScore
 * @property {boolean} [parInMoves] par is the fewest moves that win, and not the highest score
 * @property {number} lowestWin a won row with less had help, which release 1.0 did not note
 * @property {number} [leastMinutes] in a long game, the least that a race or a round offers at first
 * @property {number} learntAtScore until a newcomer first has this, the table shows the rule
 * @property {string[]} [figures] fields of the view that the table's heading shows
 * @property {("closedColumns" | "autoPlay" | "sendHome")[]} [switches] settings that only some
 *   games have. Both of the last two play safe moves. `sendHome` is for a game in which they cost
 *   nothing: it is on at first, and in ranked games too, and that game finishes by itself
 * @property {string[]} [keys] the same for the keyboard
 * @property {{code: string | null, style: Record<string, string>}[]} picture on its tile
 * @property {Record<string, Record<string, string>>} texts by language: `variant.ID`,
 *   `variant.ID.about`, `rule.FAMILY` and `learn.FAMILY`
 */

/**
 * lessons/index.js, for the page on how to play. Its texts lie beside it, a file for each language.
 * @typedef {{key: string, view?: object, move?: string}} Lesson
 * @typedef {{rules: Lesson[], tips: Lesson[], questions: string[], isCropped?: boolean}} Lessons
 */

// reasons/ has a file of texts for each language. `fact.FAMILY.KIND` words each kind of fact that
// the engine gives for a move, with its {count} and {card}. A fact that only leads up to those after
// it also has `fact.FAMILY.KIND.then`, in which they are the {rest}.

// words/ has the texts that only its table needs, a file for each language. `KEY.FAMILY` rewords
// `game.table`, `help.barred`, `hint.nothing`, or a line in the list of keys. Where par is in moves,
// `par.FAMILY` says how it was found.

/** @typedef {{about: About, rules: Rules, layout: import("../table/scene.js").Layout}} Family */

/**
 * predict.js. It sees only the cards in view, and the server has the last word.
 * @typedef {object} Rules
 * @property {(view: any) => string[]} moves those that are sure to be legal
 * @property {(view: any, move: string) => Outcome<any>} play
 * @property {(view: any, card: string) => string[]} choices a card's moves, the obvious one first
 * @property {(move: string) => import("../table/table.js").Route | null} route null for the stock's
 * @property {(card: string) => boolean} [needsPartner] a tap only picks it, until its partner is tapped
 * @property {(pile: string) => {kind: string, number?: string, suit?: string}} pile the texts
 *   `pile.KIND` and `action.KIND` name it, and a move to it
 * @property {Record<string, (card: string) => string>} [sends] by key, the pile that it sends a card to
 * @property {(view: any, card: string, pile?: string) => {text: string} | undefined} [whyNot] a
 *   text and its values, if it is not plain to see why a card cannot go there, or anywhere
 * @property {(view: any) => string[]} [free] cards that a screen reader names as they come free
 * @property {(view: any) => boolean} awaitsCard
 * @property {(view: any) => boolean} won
 * @property {(view: any, move: string) => boolean} [isFree] whether a move is left out of the count
 * @property {(view: any) => string[]} [safeMoves]
 * @property {(view: any) => string[] | null} [finish]
 */

/**
 * @template View
 * @typedef {{view: View, points: number, streak?: number, bonus?: {text: string, bonus: number}}} Outcome
 */

export {};

// The bots that can be played against. The text `bot.LEVEL` names each.

/** The weakest first. */
export const BOT_LEVELS = /** @type {const} */ (["novice", "club", "expert"]);

/** An address that names no level, or a wrong one, means the middle one. @param {string | null} asked */
export const botLevel = (asked) => BOT_LEVELS.find((level) => level === asked) ?? "club";

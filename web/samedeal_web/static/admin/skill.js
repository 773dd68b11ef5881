// How well a deal rewards skill, in the same words wherever it is shown.

import { h } from "../lib/dom.js";

export const ABOUT_SKILL =
  "Skill is how surely better players rank higher on a deal: 0 is a lottery, and 1 is always.";

/** @param {number | null} skill */
export const skillText = (skill) => (skill === null ? "–" : skill.toFixed(2).replace("-", "−"));

/** @param {{fair: boolean | null}} deal */
export const unfairWarning = ({ fair }) =>
  fair === false &&
  h(
    "p",
    { class: "problem unfair", lang: "en" },
    "Good play loses this deal: it is won by luck, or by knowing the cards.",
  );

// Line icons, on a grid of 24.

import { lineIcon } from "../lib/elements.js";

const PATHS = {
  home: "M10 2h8a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM4 7v12a3 3 0 0 0 3 3h8M14 6.5l2.5 3.5-2.5 3.5-2.5-3.5z",
  compete:
    "M4 4h3l11 11-3 3L4 7zM13 20l7-7M17 17l4 4M20 4h-3l-5 5M20 4v3l-5 5M4 13l7 7M7 17l-4 4M9 12l-3 3 3 3 3-3",
  ratings: "M3 17l6-6 4 4 8-9M15 6h6v6",
  race: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  tournaments:
    "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 3.8 5.3M17 6h3.5c0 3.5-1.5 5-3.8 5.3M12 15v5M8 20h8",
  boards: "M3 20v-8h6v8M9 20V5h6v15M15 20v-5h6v5M2 20h20",
  groups:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2 20c0-8 14-8 14 0M16 4.5c4 1 4 5.5 0 6.5M18.5 14.5c2 1 3.5 2.5 3.5 5.5",
  profile: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21c0-8 16-8 16 0",
  flame:
    "M12 3c1 4 6.5 6 6.5 11.5a6.5 6.5 0 0 1-13 0c0-2 1-3.5 2-4.5.5 1.5 1.5 2 2 2-.5-3 0-6.5 2.5-9z",
  clock: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM12 7v5l3 2",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  cross: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  more: "M4 7h16M4 12h16M4 17h16",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) => lineIcon("icon", PATHS[name]);

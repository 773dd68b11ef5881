/** Finds the height at which a note over the table hides the least. */

const STEP_PIXELS = 6;
/** How much it matters to see each kind of thing. */
const WEIGHTS = Object.entries({
  ".hinted, .hinted-target": 100,
  "[data-card]:not(.covered), [data-pile=stock]": 4,
  ".card-box, .pile": 0.2,
});

/** @param {HTMLElement} note is lifted from where its styles put it @param {HTMLElement} table */
export function perch(note, table) {
  note.style.translate = "";
  const { top, bottom, left, right } = note.getBoundingClientRect();
  const things = WEIGHTS.flatMap(([selector, weight]) =>
    [...table.querySelectorAll(selector)].map((thing) => {
      const box = thing.getBoundingClientRect();
      const across = Math.max(0, Math.min(right, box.right) - Math.max(left, box.left));
      return { box, weight: weight * across };
    }),
  );
  let best = { lift: 0, hidden: Number.POSITIVE_INFINITY };
  for (let lift = 0; lift <= top - table.getBoundingClientRect().top; lift += STEP_PIXELS) {
    let hidden = 0;
    for (const { box, weight } of things) {
      const down = Math.min(bottom - lift, box.bottom) - Math.max(top - lift, box.top);
      hidden += weight * Math.max(0, down);
    }
    if (hidden < best.hidden) best = { lift, hidden };
  }
  note.style.translate = `0 ${-best.lift}px`;
}

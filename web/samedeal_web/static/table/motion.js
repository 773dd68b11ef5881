/**
 * Animation. A card's box is put in its new place at once, and only its picture travels there,
 * so no animation can swallow a tap or be left half done.
 */

const MOVE_MS = 170;
const TURN_MS = 180;
const EASING = "cubic-bezier(.2, .7, .3, 1)";
const ALOFT = 100;

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {import("./sprites.js").Sprite} Sprite */

/** @param {Element} element @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing */
export function animate(element, frames, timing) {
  if (!reduced.matches) element.animate(frames, { fill: "backwards", ...timing });
}

/** @param {Sprite} sprite @param {string} [id] of the one animation to stop */
export function halt({ box, card }, id) {
  for (const animation of [...box.getAnimations(), ...card.getAnimations()]) {
    if (!id || animation.id === id) animation.cancel();
  }
}

/** @param {Sprite} sprite
 * @param {{x: number, y: number, scale: number, z: number}} from relative to where it now lies
 * @param {number} delay in milliseconds @param {boolean} aloft whether it passes over the others */
export function fly(sprite, from, delay, aloft) {
  const timing = { id: "flight", duration: MOVE_MS, delay };
  const frames = { translate: [`${from.x}px ${from.y}px`, "0 0"], scale: [from.scale, 1] };
  animate(sprite.card, frames, { ...timing, easing: EASING });
  if (!aloft) return;
  const zIndex = sprite.z + ALOFT;
  const waiting = { zIndex: delay ? from.z : zIndex };
  animate(sprite.box, [waiting, { zIndex, offset: 0.001 }, { zIndex }], timing);
}

/** @param {Sprite} sprite one that was just given its other side @param {number} delay */
export function turn({ card, piece }, delay) {
  const timing = { duration: TURN_MS, delay };
  animate(card, { transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] }, timing);
  if (!piece.code) return;
  animate(
    card,
    { opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] },
    { ...timing, pseudoElement: "::after" },
  );
}

/** @param {Element} element */
export function shake(element) {
  const transform = [0, -9, 8, -5, 3, 0].map((x) => `translateX(${x}%)`);
  animate(element, { transform }, { duration: 260 });
}

/** The cards wheel round the table, and settle again.
 * @param {Sprite[]} sprites @param {{width: number, height: number}} room */
export function wheel(sprites, room) {
  for (const [n, { card, piece }] of sprites.entries()) {
    const ring = Array.from({ length: 13 }, (_, step) => {
      const angle = 2 * Math.PI * (n / sprites.length + step / 24);
      const x = room.width * (0.5 + 0.38 * Math.sin(angle)) - piece.x - piece.width / 2;
      const y = room.height * (0.5 - 0.36 * Math.cos(angle)) - piece.y - piece.width * 0.7;
      const offset = 0.15 + step * 0.058;
      return { translate: `${x}px ${y}px`, rotate: `${angle}rad`, opacity: 1, offset };
    });
    const home = { translate: "0 0", easing: "ease-out" };
    const frames = [{ ...home, rotate: "0rad" }, ...ring, { ...home, rotate: "1turn" }];
    animate(card, frames, { duration: 2800, delay: n * 10, fill: "none" });
  }
}

/** Quiet sounds, made on the spot. */

import { setting } from "../lib/settings.js";

/** Semitones above A3. */
const TUNES = {
  move: [12],
  draw: [5],
  undo: [7, 3],
  refuse: [-4],
  bonus: [15, 19, 22],
  win: [15, 19, 22, 27, 31],
};
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21];
const NOTE_SECONDS = 0.09;
const VOLUME = 0.05;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name @param {number} [streak] a longer one sounds higher */
export function sound(name, streak = 1) {
  if (!setting("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const rise = SCALE[Math.min(streak, SCALE.length) - 1];
  for (const [n, semitones] of TUNES[name].entries()) {
    const start = audio.currentTime + n * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, {
      type: "triangle",
      frequency: 220 * 2 ** ((semitones + rise) / 12),
    });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, end);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

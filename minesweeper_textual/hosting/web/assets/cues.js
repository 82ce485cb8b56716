// A few quiet sounds, and a buzz for a flag. The game sends a cue after each move.
// A press that the page draws by itself is played at once, and the game's cue for it is then skipped.
"use strict";

// Each note has its start and length in seconds, and its first and last pitch in hertz.
const TUNES = {
  open: [[0, 0.05, 520, 380]],
  flag: [[0, 0.08, 740, 990]],
  win: [523, 659, 784, 1047].map((pitch, at) => [0.09 * at, at < 3 ? 0.18 : 0.5, pitch, pitch]),
  loss: [[0, 0.18, 294, 262], [0.14, 0.5, 220, 110]],
};
const VOLUME = 0.09;
const BUZZ_MS = 20;
const TOO_LATE_MS = 300;

class Cues {
  #audio;
  #unconfirmed = [];

  constructor() {
    // A browser lets sound start only on a gesture, and a phone stops it whenever the page is left.
    for (const name of ["mousedown", "touchend", "keydown"]) addEventListener(name, () => this.#audio?.resume(), true);
  }

  // For the input of that number, which the game has yet to play.
  expect(name, number) {
    this.#unconfirmed.push({ name, number });
  }

  confirm(number) {
    this.#unconfirmed = this.#unconfirmed.filter((each) => each.number > number);
  }

  follow({ name, ...wanted }) {
    const at = this.#unconfirmed.findIndex((each) => each.name === name);
    if (at < 0) this.play(name, wanted);
    else this.#unconfirmed.splice(at, 1);
  }

  async play(name, { sounds, buzz }) {
    if (buzz && name === "flag") navigator.vibrate?.(BUZZ_MS);
    if (!sounds) return;
    const asked = performance.now();
    const audio = (this.#audio ??= new AudioContext());
    if (audio.state !== "running") {
      await audio.resume();
      if (performance.now() - asked > TOO_LATE_MS) return;
    }
    for (const [delay, length, first, last] of TUNES[name]) {
      const start = audio.currentTime + delay;
      const [tone, loudness] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio, { gain: 0 })];
      tone.frequency.setValueAtTime(first, start).exponentialRampToValueAtTime(last, start + length);
      loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.004);
      loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
      tone.connect(loudness).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }
}

// Draws at once what the game has said that a press will do, until the game's own frame confirms it.
// It knows a tile only by the role of its picture. What each role allows comes from the game.
"use strict";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const MOUSE_REPORT = /\x1b\[<(\d+);(\d+);(\d+)([Mm])/g;
const [CTRL, MOTION, WHEEL] = [16, 32, 64];

class Echo {
  #rules;
  #pointer; // a tile, as [column, row]
  #down = new Map(); // each button, and what it acts as
  #isSpent = false; // a chord ends at the first release
  #guesses = [];
  #fingers = [];
  #ticking;
  cues = new Cues();

  constructor(layer) {
    this.layer = layer;
    layer.terminal.onRender(() => this.draw());
  }

  follow(rules) {
    const shape = (each) => JSON.stringify([each?.corner, each?.tile, each?.scroll]);
    if (shape(rules) !== shape(this.#rules)) this.#guesses = [];
    if (!rules) this.#down.clear();
    if (rules?.isKeyed && String(rules.isKeyed) !== String(this.#rules?.isKeyed)) this.#pointer = undefined;
    this.#rules = rules;
    this.draw();
  }

  // For a stamp, so that a press lands on the cell that is drawn, even if a pan is on its way.
  get firstTile() {
    const { corner, tile, scroll } = this.#rules ?? {};
    return corner && `;${corner.map((value, axis) => value - scroll[axis] * tile[axis])},${tile}`;
  }

  confirm(number) {
    this.cues.confirm(number);
    this.#guesses = this.#guesses.filter((guess) => guess.number > number);
    this.draw();
  }

  // What is on its way to the game, under that number.
  hear(keys, number) {
    if (!this.#rules) return;
    for (const [, code, x, y, ending] of keys.matchAll(MOUSE_REPORT)) {
      this.#pointer = this.#tileAt({ x: x - 1, y: y - 1 });
      if (code & (MOTION | WHEEL)) continue;
      if (ending === "M") this.#press(code & 3, code & CTRL, number);
      else this.#release(code & 3, number);
    }
    if (IS_TOUCH && !this.#down.size) this.#pointer = undefined;
    this.draw();
  }

  // Fingers that are down. Each has a place, and the button that lifting it now would be.
  rest(fingers) {
    this.#fingers = fingers;
    this.draw();
  }

  draw() {
    const overlay = (this.layer.overlay = new Map());
    const put = (x, y, number, [columns, rows], more) => {
      for (let at = 0; at < columns * rows; at++) {
        const [column, row] = [at % columns, Math.floor(at / columns)];
        const key = (y + row) * this.layer.terminal.cols + x + column;
        const place = number === undefined ? overlay.get(key)?.place : this.layer.placeIn(number, column, row);
        overlay.set(key, { place, ...more });
      }
    };
    const sizeOf = (number) => ["columns", "rows"].map((each) => this.layer.placeIn(number)?.picture[each] ?? 0);
    clearTimeout(this.#ticking);
    if (this.#rules) {
      const { tile, pushed, flagging, face, clock, onCovered } = this.#rules;
      const cover = (at, number, more) => put(...this.#cornerOf(at), number, tile, more);
      // An opened tile stops waiting as soon as its number is there.
      this.#guesses = this.#guesses.filter(({ at, picture }) => picture !== pushed || this.#sentRole(at) in flagging);
      for (const { at, picture } of this.#guesses) cover(at, picture);
      const pressed = this.#isSpent ? [] : this.#pressed(this.#pointer, [...this.#down.values()]);
      for (const finger of this.#fingers) {
        const { place, button } = finger;
        const at = this.#tileAt(place);
        const [role, acting] = [at && this.#role(at), onCovered[button]];
        if (role in flagging && acting === RIGHT && button === RIGHT) {
          cover(at, flagging[role]);
          if (!finger.flagged) this.cues.play("flag", this.#rules.cues);
          finger.flagged = String(at);
        } else pressed.push(...this.#pressed(at, [LEFT]));
      }
      for (const at of pressed) cover(at, pushed);
      if (pressed.length && face) put(...face, sizeOf(face[2]));
      else if (this.#pointer) cover(this.#pointer, undefined, { isLit: true });
      const time = performance.now() - clock?.zero;
      if (time >= 0 && time < 1e6) {
        [...String(Math.floor(time / 1000)).padStart(3, "0")].forEach((digit, at) => {
          const size = sizeOf(clock.digits[digit]);
          put(clock.at[0] + at * size[0], clock.at[1], clock.digits[digit], size);
        });
        this.#ticking = setTimeout(() => this.draw(), 1001 - (time % 1000));
      }
    }
    this.layer.draw();
  }

  #press(button, hasCtrl, number) {
    const { flagging, onCovered } = this.#rules;
    const role = this.#pointer && this.#role(this.#pointer);
    const isAloneOnCovered = !this.#down.size && role in flagging;
    const acting = !isAloneOnCovered ? button : hasCtrl && button === LEFT ? RIGHT : onCovered[button];
    this.#down.set(button, acting);
    this.#isSpent = false;
    if (!isAloneOnCovered || acting !== RIGHT) return;
    this.#guesses.push({ at: this.#pointer, picture: flagging[role], number });
    this.cues.expect("flag", number);
    // A finger that was held there has had its cue already.
    if (!this.#fingers.some(({ flagged }) => flagged === String(this.#pointer))) this.cues.play("flag", this.#rules.cues);
  }

  #release(button, number) {
    const pressed = this.#isSpent ? [] : this.#pressed(this.#pointer, [...this.#down.values()]);
    if (pressed.length && this.#opens(this.#pointer, [...this.#down.values()])) {
      this.cues.expect("open", number);
      this.cues.play("open", this.#rules.cues);
    }
    this.#guesses.push(...pressed.map((at) => ({ at, picture: this.#rules.pushed, number })));
    this.#down.delete(button);
    this.#isSpent = true;
  }

  #pressed(at, buttons) {
    if (!at || buttons.every((each) => each === RIGHT)) return [];
    const reached = this.#isChord(at, buttons) ? this.#around(at) : [at];
    return reached.filter((each) => this.#rules.pushable.includes(this.#role(each)));
  }

  // A chord pushes tiles in even when it will open none. The role of a number's picture is that number.
  #opens(at, buttons) {
    const flags = this.#around(at).filter((each) => this.#role(each) === this.#rules.flag);
    return !this.#isChord(at, buttons) || this.#role(at) === flags.length;
  }

  #isChord(at, buttons) {
    return buttons.length > 1 || buttons.includes(MIDDLE) || this.#rules.chording.includes(this.#role(at));
  }

  #around(at) {
    return [-1, 0, 1]
      .flatMap((across) => [-1, 0, 1].map((down) => [at[0] + across, at[1] + down]))
      .filter((each) => each.every((value, axis) => value >= 0 && value < this.#rules.cells[axis]));
  }

  #tileAt({ x, y }) {
    const { corner, tile, cells } = this.#rules;
    const at = [x, y].map((value, axis) => Math.floor((value - corner[axis]) / tile[axis]));
    return at.every((value, axis) => value >= 0 && value < cells[axis]) ? at : undefined;
  }

  #cornerOf(at) {
    return at.map((value, axis) => this.#rules.corner[axis] + value * this.#rules.tile[axis]);
  }

  #sentRole(at) {
    return this.layer.placeAt(...this.#cornerOf(at))?.picture.role;
  }

  #role(at) {
    const guess = this.#guesses.findLast((each) => String(each.at) === String(at));
    if (guess?.picture === this.#rules.pushed) return undefined;
    return guess ? this.layer.placeIn(guess.picture)?.picture.role : this.#sentRole(at);
  }
}

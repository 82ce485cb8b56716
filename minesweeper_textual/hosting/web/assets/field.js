// Lays a real <input> over the game's text field, since the terminal loses and doubles composed text.
"use strict";

const LEAVING_KEYS = { Enter: "\r", Escape: "\x1b[27u", Tab: "\t" };
const STEERING_KEYS = { ArrowUp: "\x1b[A", ArrowDown: "\x1b[B" };
const BEING_COMPOSED = 229;
// The server hangs up on a message of 64 KB.
const MOST_CHARACTERS = 20000;
const MOST_BYTES = 45000;

// The box is a column, a row, a width and a height, in characters.
function layOver(terminal, element, box) {
  const screen = terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
  const [across, down] = [screen.width / terminal.cols, screen.height / terminal.rows];
  const [left, top] = [screen.left + box[0] * across, screen.top + box[1] * down];
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${box[2] * across}px`, height: `${box[3] * down}px` });
}

class Field {
  #wanted;
  #shownId;
  #isComposing = false;

  constructor(terminal, type) {
    const input = (this.input = document.getElementById("field"));
    this.terminal = terminal;
    input.maxLength = MOST_CHARACTERS;
    const sendText = () => {
      const bytes = new TextEncoder().encode(input.value).subarray(0, MOST_BYTES);
      type(`\x1b]${CODES.field};${btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""))}\x07`);
    };
    // Whatever is typed next belongs to wherever that key leads.
    const leave = (event, keys) => (event.preventDefault(), this.#hide(), type(keys));
    // A paste that misses the field goes through the terminal, which would send any length.
    const pasteFirstLine = (event) => {
      event.preventDefault();
      event.stopPropagation();
      const [line] = event.clipboardData.getData("text").slice(0, MOST_CHARACTERS).split(/[\r\n]/);
      terminal.paste(line.replace(/[\0-\x1f]/g, " "));
    };
    terminal.element.addEventListener("paste", pasteFirstLine, { capture: true });
    input.addEventListener("input", sendText);
    input.addEventListener("beforeinput", (event) => event.data === "\t" && leave(event, "\t"));
    input.addEventListener("compositionstart", () => (this.#isComposing = true));
    input.addEventListener("compositionend", () => (this.#isComposing = false));
    input.addEventListener("keydown", (event) => {
      const { key, shiftKey, ctrlKey } = event;
      if (event.isComposing || event.keyCode === BEING_COMPOSED) return;
      if (key in LEAVING_KEYS) return leave(event, key === "Tab" && shiftKey ? "\x1b[Z" : LEAVING_KEYS[key]);
      if (key in STEERING_KEYS) type(STEERING_KEYS[key]);
      else if (ctrlKey && key === "u") (input.value = ""), sendText();
      else return;
      event.preventDefault();
    });
  }

  follow(wanted) {
    this.#wanted = wanted;
    if (!wanted) this.#hide();
  }

  // Only when the game has had every key, or its text and this one's could cross on the way.
  settle() {
    if (!this.#wanted) return;
    const { input, terminal } = this;
    const { id, text, box } = this.#wanted;
    layOver(terminal, input, box);
    const isNew = input.hidden || id !== this.#shownId;
    if (input.value !== text && (isNew || !this.#isComposing)) input.value = text;
    [input.hidden, this.#shownId] = [false, id];
    if (isNew) {
      input.focus();
      if (this.#wanted.isSelected) input.select();
    }
  }

  #hide() {
    if (this.input.hidden) return;
    this.input.hidden = true;
    this.#isComposing = false;
    this.terminal.focus();
  }
}

// Hands the game a screenshot or a grid that is pasted, dropped or chosen.
// It goes over the game's own connection, since a request of its own might reach another server.
"use strict";

const BYTES_IN_A_PART = 30000; // In Base64, that is well under the server's limit on a message.
const MS_TO_READ_A_NOTICE = 6000;
const MS_TO_WAKE = 20000;

class Files {
  #latest;
  #hiding;

  constructor(terminal) {
    const input = (this.input = byId("chooser"));
    this.terminal = terminal;
    input.addEventListener("change", () => {
      this.#send(input.files[0]);
      input.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => (event.preventDefault(), this.#send(event.dataTransfer.files[0])));
    addEventListener("paste", (event) => this.#paste(event), true);
  }

  // A phone opens its chooser only for a tap on a real input, so one lies over the game's button.
  place(box) {
    this.input.hidden = !box;
    if (box) layOver(this.terminal, this.input, box);
  }

  // A spreadsheet copies its cells as a picture too, so text of several lines comes first.
  #paste(event) {
    const text = event.clipboardData.getData("text").trim();
    const isAnalysing = trail.addresses.at(-1).startsWith("/analyse");
    const grid = isAnalysing && text && new Blob([event.clipboardData.getData("text")]);
    const file = (text.includes("\n") && grid) || event.clipboardData.files[0] || (field.input.hidden && grid);
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    this.#send(file);
  }

  async #send(file) {
    if (!file) return;
    const most = Number(this.input.dataset.mostBytes);
    this.#latest = file;
    if (file.size > most) return this.#say(words.too_large.replace("{most}", Math.floor(most / 1e6)));
    const bytes = new Uint8Array(await file.arrayBuffer());
    const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
    const deadline = performance.now() + MS_TO_WAKE;
    if (isResting) showNotice(words.starting, false), send(JSON.stringify(["wake"]));
    while (!document.body.classList.contains("-first-byte") && performance.now() < deadline) await pause();
    const own = socket;
    const isWanted = () => this.#latest === file && own.readyState === WebSocket.OPEN;
    for (let offset = 0; (offset < bytes.length || !offset) && isWanted(); offset += BYTES_IN_A_PART) {
      const part = btoa(String.fromCharCode(...bytes.subarray(offset, offset + BYTES_IN_A_PART)));
      own.send(JSON.stringify(["file", part, offset, bytes.length]));
      // Keys and pings must not wait behind the whole file.
      while (own.bufferedAmount > 2 * BYTES_IN_A_PART && isWanted()) {
        this.#say(words.sending.replace("{share}", `${Math.round((100 * offset) / bytes.length)}%`));
        await pause();
      }
    }
    if (this.#latest === file) (this.#latest = undefined), this.#say("");
  }

  #say(text) {
    Object.assign(byId("sending"), { textContent: text, hidden: !text });
    clearTimeout(this.#hiding);
    if (text) this.#hiding = setTimeout(() => this.#say(""), MS_TO_READ_A_NOTICE);
  }
}

// Keeps the browser's address and history in step with the screens that the game has open.
// A trail is the addresses of those screens, from the bottom up. Each entry of the history has one.
"use strict";

const MS_BETWEEN_REPLACEMENTS = 350; // Safari allows 100 in 30 seconds.
const MS_TO_ANSWER = 5000;

class Trail {
  #isGoingBack = false;
  #replacedAt = -Infinity;
  #timer;
  #asked; // The trail that Back or Forward has just led to.
  #settling;
  #latest;

  constructor(prefix, go) {
    this.prefix = prefix;
    this.addresses = history.state?.trail ?? [(location.pathname.slice(prefix.length) || "/") + location.search];
    this.before = history.state?.before;
    addEventListener("popstate", ({ state }) => {
      if (!state) return;
      clearTimeout(this.#timer);
      [this.shown, this.before] = [state.trail, state.before];
      if (this.#isGoingBack) (this.#isGoingBack = false), this.follow(this.addresses);
      else this.#ask(go, state.trail);
    });
  }

  // The game says where it is now, and which trail it was last asked for.
  hear({ now, asked }) {
    if (!this.#latest) this.shown = now; // An address that led nowhere must not stay in the history.
    this.#latest = now;
    // An answer to an earlier Back would look like a move of the player's own.
    if (!this.#asked || String(asked) === String(this.#asked)) this.follow(now);
  }

  #ask(go, addresses) {
    go((this.addresses = this.#asked = addresses));
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => (this.#asked = undefined), MS_TO_ANSWER);
  }

  // Another screen is a new entry, unless it is the one before. Another filter or board is not.
  follow(addresses) {
    this.addresses = addresses;
    if (this.#isGoingBack) return;
    const [screens, shown] = [addresses, this.shown ?? addresses].map(screensOf);
    clearTimeout(this.#timer);
    if (screens === shown) {
      this.shown = addresses;
      const wait = this.#replacedAt + MS_BETWEEN_REPLACEMENTS - performance.now();
      if (wait > 0) this.#timer = setTimeout(() => this.#write("replaceState"), wait);
      else this.#write("replaceState");
    } else if (screens === this.before) {
      this.#isGoingBack = true;
      history.back();
    } else {
      this.#write("replaceState");
      [this.shown, this.before] = [addresses, shown];
      this.#write("pushState");
    }
  }

  #write(method) {
    this.#replacedAt = performance.now();
    history[method]({ trail: this.shown, before: this.before }, "", this.prefix + this.shown.at(-1));
  }
}

// The game's own screen lies under every trail, whichever board it has.
function screensOf(addresses) {
  const paths = addresses.map((address) => address.split("?")[0]);
  return paths.filter((path) => path !== "/" && !path.startsWith("/game/")).join(" ");
}

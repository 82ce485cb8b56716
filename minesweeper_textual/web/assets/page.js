// Adapts textual-serve's terminal, which starts itself from window.onload, to the game.
"use strict";

const FAREWELLS = {
  idle: "The tab was idle for a long time, so its place was freed. Your game is saved.",
  replaced: "The game is now open in another tab.",
  stopped: "The server has stopped. Your game is saved.",
  full: "Sorry, the game is full: every place is taken just now.",
};

function focusTerminal() {
  document.querySelector(".xterm-helper-textarea")?.focus();
}

function sayFarewell(event) {
  const ordinary = event.wasClean
    ? "Thanks for playing."
    : "The connection was lost or refused. The game needs its cookie.";
  document.getElementById("words").textContent = FAREWELLS[event.reason] ?? ordinary;
  const again = document.getElementById("again");
  again.hidden = false;
  again.focus();
}

// The largest type in which 80 columns and 24 rows fit. A cell is about 0.6 by 1.35 em.
function fontSize() {
  return Math.max(6, Math.floor(Math.min(innerWidth / 83 / 0.6, innerHeight / 24 / 1.36, 22)));
}

// textual-serve keeps its socket to itself, never says why it closed, and sends too early.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("close", sayFarewell);
  }

  send(data) {
    if (this.readyState === WebSocket.CONNECTING) {
      this.addEventListener("open", () => super.send(data));
    } else {
      super.send(data);
    }
  }
};

// It opens downloads in a pop-up, and at the site's root whatever path a proxy uses.
window.open = (url) => {
  const path = new URL(url).pathname;
  if (path.startsWith("/download/")) {
    const link = document.createElement("a");
    link.href = document.body.dataset.prefix + path;
    link.download = "";
    link.click();
  }
};

const startTerminal = window.onload;
window.onload = async () => {
  history.replaceState(null, "", location.pathname); // it would fetch any ?ping= address
  const terminal = document.getElementById("terminal");
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  terminal.dataset.sessionWebsocketUrl = `${scheme}://${location.host}${document.body.dataset.prefix}/ws`;
  terminal.dataset.fontSize = fontSize();
  await document.fonts.load('16px "Roboto Mono"').catch(() => {}); // cells are measured once
  startTerminal();
  focusTerminal();
};

for (const name of ["contextmenu", "auxclick"]) {
  addEventListener(name, (event) => event.preventDefault(), true);
}
addEventListener("click", focusTerminal);

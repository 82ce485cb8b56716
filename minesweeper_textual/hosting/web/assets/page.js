// Runs the game in textual-serve's terminal, over a connection that looks after itself.
"use strict";

const ALL_WORDS = JSON.parse(document.currentScript.dataset.words);
const PING_MS = 1000;
const UNANSWERED_PINGS = 3;
const RETRY_MS = 1000;
const POOR_DELAY_MS = 120;
const CODES = JSON.parse(document.currentScript.dataset.codes); // See protocol.py.
const ONLY_MOTION = /^\x1b\[<3[2-5];\d+;\d+M$/;
const SHAPED = String.raw`[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc\u200c\u200d]`;
const SHAPED_RUN = new RegExp(`${SHAPED}( ?${SHAPED})+`, "gu");
const PREFIX = document.currentScript.dataset.prefix;
const TAB = HANDED_ON.tab ?? Math.random().toString(36).slice(2);

const byId = (id) => document.getElementById(id);
let words = ALL_WORDS[document.documentElement.lang];
const trail = new Trail(PREFIX, (addresses) => send(JSON.stringify(["go", addresses])));
let isResting = false;
let terminal;
let pictures;
let echo;
let field;
let files;
let [sent, confirmed] = [0, 0]; // inputs are numbered
let roundTrip = 0;
let pixelRatio;
let fittedWidth;
let socket;

// textual-serve keeps its terminal private, so catch its holder as that is being made.
function makeTerminal() {
  let holder;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      holder = this;
      this.connect = () => {};
      this.fit = this.onFocus = this.onBlur = () => {};
    },
  });
  try {
    startTextualServe();
  } finally {
    delete Object.prototype.websocket_url;
  }
  holder.socket = { send: (message) => JSON.parse(message)[0] === "stdin" || send(message) };
  holder.terminal.onData(type);
  return holder.terminal;
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}

// Each input goes with the time of the event that caused it. Motion needs no answer, and so no number.
function type(keys) {
  const number = keys && !ONLY_MOTION.test(keys) ? ++sent : 0;
  const time = window.event instanceof UIEvent ? window.event.timeStamp : performance.now();
  const stamp = `\x1b]${CODES.stamp};${number};${time.toFixed(1)};${roundTrip.toFixed(1)}${echo?.firstTile ?? ""}\x07`;
  send(JSON.stringify(["stdin", stamp + keys]));
  echo?.hear(keys, number);
}

function takeConfirmation(number) {
  echo.confirm((confirmed = Math.max(number, confirmed)));
  if (confirmed === sent) field.settle();
  return true;
}

function noteRoundTrip(time) {
  roundTrip = roundTrip ? 0.7 * roundTrip + 0.3 * time : time;
  byId("delay").textContent = `⇄ ${Math.round(roundTrip)} ms`;
  byId("delay").hidden = roundTrip < POOR_DELAY_MS;
}

function fitWindow() {
  // An on-screen keyboard may shrink the window, which is no reason to rearrange the game.
  if (IS_TOUCH && !field.input.hidden && innerWidth === fittedWidth) return;
  fittedWidth = innerWidth;
  sizeType(terminal);
  send(JSON.stringify(["cell", pictures.cell]));
  // Moving to another monitor can change the pixel ratio and nothing else.
  pixelRatio?.removeEventListener("change", fitWindow);
  (pixelRatio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`)).addEventListener("change", fitWindow);
}

function showNotice(text, offersPlay) {
  isResting = text === words.resting;
  document.body.classList.remove("-first-byte");
  byId("again").textContent = isResting ? words.wake : words.play;
  byId("words").textContent = text;
  byId("again").hidden = !offersPlay;
  if (offersPlay) byId("again").focus();
}

function connect(isAgain, refusals = 0) {
  const query = new URLSearchParams({
    width: terminal.cols,
    height: terminal.rows,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    offset: new Date().getTimezoneOffset(),
    cell: pictures.cell.join("x"),
    tab: TAB,
    version: VERSION,
  });
  if (IS_TOUCH) query.set("touch", "");
  for (const address of trail.addresses) query.append("at", address);
  if (isAgain) query.set("again", "");
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const own = (socket = new WebSocket(`${scheme}://${location.host}${PREFIX}/ws?${query}`));
  own.binaryType = "arraybuffer";
  let hasOpened = false;
  let departure;
  let unanswered = 0;

  // Pings are counted, not timed, since a browser slows the timers of a hidden tab.
  const pinging = setInterval(() => {
    if (unanswered++ >= UNANSWERED_PINGS * (hasOpened ? 1 : 3)) return giveUp();
    send(JSON.stringify(["ping", performance.now()]));
    // The clocks must be tied well before a round starts.
    if (trail.addresses.some((address) => address.startsWith("/race/"))) type("");
  }, PING_MS);

  function giveUp() {
    clearInterval(pinging);
    own.onmessage = own.onclose = null;
    own.close();
    reconnect(hasOpened ? 0 : refusals + 1, isAgain || hasOpened);
  }

  own.onopen = () => {
    hasOpened = true;
    terminal.reset();
    follow({ echo: null, field: null, chooser: null });
    send(JSON.stringify(["resize", { width: terminal.cols, height: terminal.rows }]));
    send(JSON.stringify(["cell", pictures.cell]));
    if (String(query.getAll("at")) !== String(trail.addresses)) send(JSON.stringify(["go", trail.addresses]));
  };
  own.onmessage = ({ data }) => {
    unanswered = 0;
    if (typeof data !== "string") return paint(new Uint8Array(data));
    const [kind, value] = JSON.parse(data);
    if (kind === "pong") noteRoundTrip(performance.now() - value);
    if (kind === "departure") departure = value;
    if (kind.startsWith("waiting")) showNotice(value ? words[kind].replace("{place}", value) : words.starting, false);
    if (kind === "resting") follow({ echo: null, field: null, chooser: null }), showNotice(words.resting, true);
    if (kind === "page") follow(value);
    if (kind === "leaving") clearInterval(pinging); // saving may take a few seconds
  };
  own.onclose = ({ reason }) => {
    if (!reason && !departure) return giveUp();
    clearInterval(pinging);
    if (reason === "outdated") return reconnect(refusals + 1, isAgain);
    if (reason === "stopped") reconnect(0, true, true); // it may be back soon, or another may serve
    if (reason === "full" || reason === "crowded") {
      showNotice(words[reason], false);
      return setTimeout(connect, 3 * RETRY_MS, isAgain);
    }
    const why = words[reason] ?? (departure === "crashed" ? "" : words.quit);
    const both = words.two_sentences.replace("{first}", why).replace("{second}", words[departure] ?? "");
    showNotice(both.trim(), true);
  };
}

// A refused websocket gives no reason. If the page itself still loads, the network is not it.
function reconnect(refusals, hasPlayed, isQuiet = false) {
  if (hasPlayed && !isQuiet) showNotice(words.reconnecting, false);
  setTimeout(async () => {
    const version = await serverVersion(`${PREFIX}/`);
    if (!version) reconnect(0, true, isQuiet);
    // It stays the same tab, and so does not take the game from one that was opened later.
    else if (version === "other") reloadPage({ tab: TAB, hasPlayed });
    else if (refusals >= 3) showNotice(words.refused, true);
    else connect(hasPlayed, refusals);
  }, RETRY_MS);
}

// The game knows the player's own choices, which the server did not when it wrote the page.
function follow({ language, colours, echo: rules, field: wanted, hold, trail: place, file, cue, chooser, choose }) {
  if (place) trail.hear(place);
  if (file) download(...file);
  if (chooser !== undefined) files.place(chooser);
  if (choose) files.input.click();
  if (cue) echo.cues.follow(cue);
  if (language) {
    words = ALL_WORDS[(document.documentElement.lang = language)];
    document.title = document.querySelector("h1").textContent = words.title;
  }
  if (colours) {
    for (const [name, colour] of Object.entries(colours)) {
      document.documentElement.style.setProperty(`--${name}`, colour);
    }
    terminal.options.theme = { background: colours.background, foreground: colours.text };
  }
  holdMs = hold ?? holdMs;
  // Behind the frames that came before it, which the terminal may still be reading.
  terminal.write("", () => {
    if (rules !== undefined) echo.follow(rules);
    if (wanted !== undefined) field.follow(wanted);
    if (wanted && confirmed === sent) field.settle();
  });
}

function paint(bytes) {
  terminal.write(bytes);
  if (!document.body.classList.contains("-first-byte")) {
    document.body.classList.add("-first-byte");
    isResting = false;
    terminal.focus();
    type(""); // This tells the game that the page's scripts are running.
  }
}

// The input that wakes the game is not played.
function wake(event) {
  if (!isResting || event.altKey || belongsToBrowser(event)) return;
  event.preventDefault();
  event.stopPropagation();
  showNotice(words.starting, false);
  send(JSON.stringify(["wake"]));
}

function download(name, base64) {
  Object.assign(document.createElement("a"), { href: `data:application/octet-stream;base64,${base64}`, download: name }).click();
}

// navigator.clipboard exists only on HTTPS and localhost. Elsewhere, copy from a text field.
async function copy(text) {
  const box = byId("clipboard");
  const field = box.querySelector("input");
  box.hidden = field.hidden = false;
  field.value = text;
  let isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (!isCopied) {
    field.focus();
    field.select();
    isCopied = document.execCommand("copy");
  }
  box.querySelector("span").textContent = isCopied ? words.copied : words.not_copied;
  if (isCopied) {
    field.hidden = true;
    terminal.focus();
    setTimeout(() => (box.hidden ||= field.hidden), 2000);
  }
}

function returnToGame(event) {
  if (!document.body.classList.contains("-first-byte") || event.target.closest?.("#clipboard")) return;
  if (!byId("clipboard").querySelector("input").hidden) byId("clipboard").hidden = true;
  (field.input.hidden ? terminal : field.input).focus();
}

// The terminal would swallow these: paste, reload, the address bar, zoom and the developer tools.
function belongsToBrowser({ key, code, ctrlKey, metaKey }) {
  const isShortcut = /^(Key[VRL]|Equal|Minus|Digit0)$/.test(code) || /^[vrl]$/i.test(key);
  return ["F5", "F11", "F12"].includes(key) || ((ctrlKey || metaKey) && isShortcut);
}

const startTextualServe = window.onload;
window.onload = async () => {
  if (isIncomplete) return;
  byId("terminal").dataset.fontSize = 16;
  await document.fonts.load('16px "Roboto Mono"').catch(() => {}); // cells are measured once
  history.replaceState(history.state, "", location.pathname); // textual-serve acts on some queries.
  terminal = makeTerminal();
  trail.follow(trail.addresses);
  terminal.options.drawBoldTextInBrightColors = false;
  useGameWidths(terminal);
  pictures = new PictureLayer(terminal);
  echo = new Echo(pictures);
  field = new Field(terminal, type);
  files = new Files(terminal);
  (window.onresize = fitWindow)();
  followGestures(terminal, type, echo);
  if (IS_TOUCH) terminal.textarea.inputMode = "none";
  terminal.parser.registerOscHandler(CODES.stamp, (number) => takeConfirmation(Number(number)));
  terminal.attachCustomKeyEventHandler((event) => !belongsToBrowser(event));
  terminal.parser.registerOscHandler(52, (request) => {
    copy(new TextDecoder().decode(Uint8Array.from(atob(request.split(";")[1]), (each) => each.charCodeAt())));
    return true;
  });
  // Letters that join, or run from the right, are drawn a run at a time so that they are shaped.
  terminal.registerCharacterJoiner((line) =>
    [...line.matchAll(SHAPED_RUN)].map((run) => [run.index, run.index + run[0].length]),
  );
  connect(HANDED_ON.hasPlayed ?? false);
  if (byId("earlier") && !sessionStorage.notMine) byId("earlier").hidden = false;
  byId("earlier")?.addEventListener("reset", () => (byId("earlier").hidden = sessionStorage.notMine = true));
};

for (const name of ["contextmenu", "auxclick"]) {
  addEventListener(name, (event) => event.target.closest("#clipboard") || event.preventDefault(), true);
}
// The mouse's Back and Forward buttons are too easily brushed in fast play.
addEventListener("mouseup", (event) => event.button > 2 && event.preventDefault(), true);
addEventListener("click", wake, true);
addEventListener("keydown", wake, true);
addEventListener("click", returnToGame);
addEventListener("keydown", (event) => event.key === "Escape" && returnToGame({ target: {} }));

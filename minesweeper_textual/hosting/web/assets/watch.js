// Shows a race as the server tells it. All words come ready to show, and are set only as text.
"use strict";

const FEED = document.currentScript.dataset.feed;
const WORDS = JSON.parse(document.currentScript.dataset.words);
const RETRY_MS = 2000;
const TYPE_SHARE = 0.6; // of a row's height
const LEAST_ROW_PIXELS = 30; // which makes names 18 px
const [GOOD_ROW_SHARE, MOST_ROW_SHARE] = [1 / 24, 1 / 7]; // of the window's height
const [RACER_EMS, NAME_ONLY_EMS, LETTER_EMS] = [8.6, 2.2, 0.6]; // a row's least width
const PAGE_MS = 6000;

const byId = (id) => document.getElementById(id);
const racerItems = new Map();
let [nameLetters, pointsLetters] = [0, 0];

const SHOW = {
  phase: (phase) => (byId("stage").dataset.phase = phase),
  kind: (text) => (byId("kind").textContent = text),
  plan: (text) => (byId("plan").textContent = text),
  note: (text) => (byId("note").textContent = text),
  headline: (text) => (byId("headline").textContent = text),
  link(link) {
    const parts = link.split(/(?=\/race\/\w+(?:\?|$)|\?)/);
    byId("link").replaceChildren(...parts.flatMap((part) => [part, document.createElement("wbr")]));
    byId("link").href = link;
  },
  qr: (picture) => (byId("qr").src = picture),
  tiles: useTiles,
  replays: (replays) => showReplays(byId("replays"), replays),
  racers: showRacers,
};

// Each player keeps one item, so that it slides to its new place.
function showRacers(racers) {
  for (const [id, item] of racerItems) {
    if (!racers.some((racer) => racer.player_id === id)) racerItems.delete(id), item.remove();
  }
  racers.forEach((racer, index) => {
    if (!racerItems.has(racer.player_id)) {
      racerItems.set(racer.player_id, byId("racers").appendChild(byId("racer").content.firstElementChild.cloneNode(true)));
    }
    const item = racerItems.get(racer.player_id);
    for (const part of ["place", "name", "figure", "points"]) {
      item.querySelector(`.${part}`).textContent = racer[part] ?? "";
    }
    Object.assign(item.dataset, { index, place: racer.place ?? "", result: racer.result ?? "" });
    item.querySelector("i").style.width = `${100 * racer.progress}%`;
  });
  const widest = (part) => Math.max(0, ...racers.map((racer) => racer[part].replace(/[^\u0000-\u10ff]/g, "mm").length));
  [nameLetters, pointsLetters] = [widest("name"), widest("points")];
  placeRacers();
}

// In as many columns as make the rows tallest, but bars take the fewest that read well, to stay long.
// A field that would be too small to read takes turns.
function placeRacers() {
  const list = byId("racers");
  const hasBars = list.querySelector('li:not([data-place=""])');
  const shape = TYPE_SHARE * ((hasBars ? RACER_EMS : NAME_ONLY_EMS) + LETTER_EMS * (nameLetters + pointsLetters));
  const goodHeight = hasBars ? Math.max(innerHeight * GOOD_ROW_SHARE, LEAST_ROW_PIXELS) : Infinity;
  const bestFor = (count) =>
    [1, 2, 3, 4, 5]
      .map((columns) => {
        const rows = Math.max(Math.ceil(count / columns), 1);
        const limits = [list.clientHeight / rows, list.clientWidth / columns / shape, innerHeight * MOST_ROW_SHARE];
        return { columns, rows, height: Math.min(...limits), isReadable: limits[0] >= LEAST_ROW_PIXELS };
      })
      .reduce((best, fit) => (best.height < goodHeight && fit.height > best.height ? fit : best));
  const isEnough = ({ columns, height, isReadable }) => height >= LEAST_ROW_PIXELS || (columns === 1 && isReadable);
  let pages = 1;
  while (pages < racerItems.size && !isEnough(bestFor(Math.ceil(racerItems.size / pages)))) pages++;
  const { columns, rows, height } = bestFor(Math.ceil(racerItems.size / pages));
  const page = Math.floor(performance.now() / PAGE_MS) % pages;
  byId("page").textContent = pages > 1 ? `${page + 1}/${pages}` : "";
  list.style.setProperty("--height", `${Math.max(height, Math.min(list.clientHeight / rows, 1.3 * height))}px`);
  list.style.setProperty("--type", `${TYPE_SHARE * height}px`);
  list.style.setProperty("--points", `${pointsLetters + 0.5}ch`);
  list.style.setProperty("--width", `${100 / columns}%`);
  for (const item of racerItems.values()) {
    const index = item.dataset.index - page * rows * columns;
    item.style.visibility = index >= 0 && index < rows * columns ? "" : "hidden";
    item.style.translate = `${100 * Math.floor(index / rows)}% ${100 * (index % rows)}%`;
  }
}

function connect() {
  const socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${FEED}?version=${VERSION}`);
  socket.onmessage = ({ data }) => {
    document.body.classList.add("-first-byte");
    for (const [name, part] of Object.entries(JSON.parse(data))) SHOW[name](part);
  };
  socket.onclose = async ({ reason }) => {
    document.body.classList.remove("-first-byte");
    byId("words").textContent = WORDS[reason] ?? WORDS.reconnecting;
    if (reason === "outdated" && (await serverVersion(location.href)) === "other") reloadPage({});
    else setTimeout(connect, RETRY_MS);
  };
}

new ResizeObserver(placeRacers).observe(byId("racers"));
setInterval(placeRacers, 1000);
connect();

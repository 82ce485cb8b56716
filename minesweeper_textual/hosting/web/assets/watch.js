// Shows a race as the server tells it. All words come ready to show, and are set only as text.
"use strict";

const FEED = document.currentScript.dataset.feed;
const WORDS = JSON.parse(document.currentScript.dataset.words);
const RETRY_MS = 2000;
const [RACER_SHAPE, LETTER_SHAPE] = [8, 0.3]; // least widths, in heights of a racer's row
const MOST_RACER_SHARE = 1 / 9; // of the window's height

const byId = (id) => document.getElementById(id);
const racerItems = new Map();
let [nameLetters, pointsLetters] = [0, 0];

const SHOW = {
  phase: (phase) => (byId("stage").dataset.phase = phase),
  plan: (text) => (byId("plan").textContent = text),
  headline: (text) => (byId("headline").textContent = text),
  link(link) {
    const [site, path] = link.split(/(?=\/race\/\w+$)/);
    byId("link").replaceChildren(site, document.createElement("wbr"), path);
    byId("link").href = link;
  },
  qr: (picture) => (byId("qr").src = picture),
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

// In as many columns as make the rows tallest, so that everyone is always on screen.
function placeRacers() {
  const list = byId("racers");
  const shape = (list.querySelector('li:not([data-place=""])') ? RACER_SHAPE : 1.5) + LETTER_SHAPE * (nameLetters + pointsLetters);
  const fits = [1, 2, 3, 4, 5].map((columns) => {
    const rows = Math.max(Math.ceil(racerItems.size / columns), 1);
    const limits = [list.clientHeight / rows, list.clientWidth / columns / shape, innerHeight * MOST_RACER_SHARE];
    return { columns, rows, height: Math.min(...limits) };
  });
  const { columns, rows, height } = fits.reduce((best, fit) => (fit.height > best.height ? fit : best));
  list.style.setProperty("--height", `${height}px`);
  list.style.setProperty("--name", `${nameLetters + 0.5}ch`);
  list.style.setProperty("--points", `${pointsLetters + 0.5}ch`);
  list.style.setProperty("--width", `${100 / columns}%`);
  for (const item of racerItems.values()) {
    const { index } = item.dataset;
    item.style.translate = `${100 * Math.floor(index / rows)}% ${100 * (index % rows)}%`;
  }
}

function connect() {
  const socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${FEED}`);
  socket.onmessage = ({ data }) => {
    document.body.classList.add("-first-byte");
    for (const [name, part] of Object.entries(JSON.parse(data))) SHOW[name](part);
  };
  socket.onclose = ({ reason }) => {
    document.body.classList.remove("-first-byte");
    byId("words").textContent = WORDS[reason] ?? WORDS.reconnecting;
    setTimeout(connect, RETRY_MS);
  };
}

new ResizeObserver(placeRacers).observe(byId("racers"));
connect();

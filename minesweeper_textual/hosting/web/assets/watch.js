// Shows a race as the server tells it. All words come ready to show, and are set only as text.
"use strict";

const FEED = document.currentScript.dataset.feed;
const WORDS = JSON.parse(document.currentScript.dataset.words);
const RETRY_MS = 2000;
const [LANE_SHAPE, LETTER_SHAPE] = [9.5, 0.3]; // least widths, in heights of a lane
const MOST_LANE_SHARE = 1 / 9; // of the window's height

const byId = (id) => document.getElementById(id);
const laneItems = new Map();
let nameLetters = 0;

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
  lanes: showLanes,
};

// Each player keeps one item, so that it slides to its new place.
function showLanes(lanes) {
  for (const [id, item] of laneItems) {
    if (!lanes.some((lane) => lane.player_id === id)) laneItems.delete(id), item.remove();
  }
  lanes.forEach((lane, index) => {
    if (!laneItems.has(lane.player_id)) {
      laneItems.set(lane.player_id, byId("lanes").appendChild(byId("lane").content.firstElementChild.cloneNode(true)));
    }
    const item = laneItems.get(lane.player_id);
    for (const part of ["place", "name", "figure", "points"]) {
      item.querySelector(`.${part}`).textContent = lane[part] ?? "";
    }
    Object.assign(item.dataset, { index, place: lane.place ?? "", result: lane.result ?? "" });
    item.querySelector("i").style.width = `${100 * lane.progress}%`;
  });
  nameLetters = Math.max(0, ...lanes.map(({ name }) => name.replace(/[^\u0000-\u10ff]/g, "mm").length));
  placeLanes();
}

// In as many columns as make the lanes tallest, so that everyone is always on screen.
function placeLanes() {
  const list = byId("lanes");
  const shape = (list.querySelector('[data-place=""]') ? 1.5 : LANE_SHAPE) + LETTER_SHAPE * nameLetters;
  const fits = [1, 2, 3, 4, 5].map((columns) => {
    const rows = Math.max(Math.ceil(laneItems.size / columns), 1);
    const limits = [list.clientHeight / rows, list.clientWidth / columns / shape, innerHeight * MOST_LANE_SHARE];
    return { columns, rows, height: Math.min(...limits) };
  });
  const { columns, rows, height } = fits.reduce((best, fit) => (fit.height > best.height ? fit : best));
  list.style.setProperty("--height", `${height}px`);
  list.style.setProperty("--name", `${nameLetters + 0.5}ch`);
  list.style.setProperty("--width", `${100 / columns}%`);
  for (const item of laneItems.values()) {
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

new ResizeObserver(placeLanes).observe(byId("lanes"));
connect();

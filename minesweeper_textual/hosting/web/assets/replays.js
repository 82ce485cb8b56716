// Draws replays on canvases: one for a win's page, or a race's leaders side by side.
"use strict";

const LONGEST_SHOWING_MS = 20000;
const REST_MS = 4000;
const COVERED = 9;
let tiles = [];
let stopReplays = () => {};

function useTiles(svgs) {
  tiles = svgs.map((svg) => Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
  return Promise.all(tiles.map((tile) => tile.decode()));
}

async function showReplays(section, replays) {
  await Promise.all(tiles.map((tile) => tile.decode()));
  stopReplays();
  const players = replays.map(makePlayer);
  section.replaceChildren(...players.map((player) => player.figure));
  const lengthMs = Math.max(1, ...replays.map(({ steps }) => steps.at(-1)[0]));
  const speed = Math.max(lengthMs / LONGEST_SHOWING_MS, 1);
  const began = performance.now();
  const timer = setInterval(() => {
    const timeMs = ((performance.now() - began) % (lengthMs / speed + REST_MS)) * speed;
    for (const player of players) player.seek(timeMs);
  }, 40);
  stopReplays = () => clearInterval(timer);
}

function makePlayer(replay) {
  const figure = document.importNode(document.getElementById("replay").content.firstElementChild, true);
  figure.querySelector("bdi").textContent = replay.name;
  figure.querySelector("span").textContent = replay.figure;
  return { figure, seek: replayOn(figure.querySelector("canvas"), replay, 720) };
}

// Returns a function that shows the board as it was at a time.
function replayOn(canvas, { steps, width, height }, pixels) {
  const side = Math.min(Math.ceil(pixels / Math.max(width, height)), 96);
  Object.assign(canvas, { width: width * side, height: height * side });
  const pen = canvas.getContext("2d");
  const draw = (cell, shown) => pen.drawImage(tiles[shown], (cell % width) * side, Math.floor(cell / width) * side, side, side);

  let played = Infinity;
  function seek(timeMs) {
    if (played > steps.length || (played && steps[played - 1][0] > timeMs)) {
      for (let cell = 0; cell < width * height; cell++) draw(cell, COVERED);
      played = 0;
    }
    for (; played < steps.length && steps[played][0] <= timeMs; played++) {
      const [, cells, shown] = steps[played];
      cells.forEach((cell, index) => draw(cell, shown[index]));
    }
  }
  return seek;
}

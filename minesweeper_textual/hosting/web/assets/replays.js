// Plays the leaders' games side by side, on one clock, over and over.
"use strict";

const LONGEST_SHOWING_MS = 20000;
const REST_MS = 4000;
const [COVERED, FLAG] = [9, 10];
const NUMBER_COLOURS = ["", "#6cb6ff", "#6fdd8b", "#ff7b72", "#c8a2ff", "#ffb454", "#56d4dd", "#f0f3f6", "#adbac7"];
let stopReplays = () => {};

function showReplays(section, replays) {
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

function makePlayer({ name, figure: result, steps, width, height }) {
  const figure = document.importNode(document.getElementById("replay").content.firstElementChild, true);
  figure.querySelector("bdi").textContent = name;
  figure.querySelector("span").textContent = result;
  const side = Math.ceil(720 / Math.max(width, height));
  const canvas = Object.assign(figure.querySelector("canvas"), { width: width * side, height: height * side });
  const pen = canvas.getContext("2d");
  Object.assign(pen, { font: `bold ${0.72 * side}px "Roboto Mono", monospace`, textAlign: "center" });

  function draw(cell, shown, isExploded) {
    const [x, y] = [(cell % width) * side, Math.floor(cell / width) * side];
    pen.clearRect(x, y, side, side);
    pen.fillStyle = isExploded ? "#d1242f" : shown < COVERED ? "#161d29" : "#4a6489";
    pen.beginPath();
    pen.roundRect(x + 0.04 * side, y + 0.04 * side, 0.92 * side, 0.92 * side, 0.12 * side);
    pen.fill();
    pen.fillStyle = NUMBER_COLOURS[shown] ?? "#ffd8d3";
    const symbol = isExploded ? "✹" : shown === FLAG ? "⚑" : shown && shown < COVERED ? shown : "";
    pen.fillText(symbol, x + side / 2, y + 0.76 * side);
  }

  let played = Infinity;
  function seek(timeMs) {
    if (played > steps.length || (played && steps[played - 1][0] > timeMs)) {
      for (let cell = 0; cell < width * height; cell++) draw(cell, COVERED, false);
      played = 0;
    }
    for (; played < steps.length && steps[played][0] <= timeMs; played++) {
      const [, cells, shown, exploded] = steps[played];
      cells.forEach((cell, index) => draw(cell, shown[index], exploded.includes(cell)));
    }
  }
  return { figure, seek };
}

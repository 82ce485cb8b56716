// Plays one win, with a button to pause it, a slider and a choice of speeds.
"use strict";

const SPEEDS = [1, 2, 4, 8, 0.5];
const STEPS = document.currentScript.dataset.steps;

async function start() {
  const replay = await (await fetch(STEPS)).json();
  await useTiles(replay.tiles);
  const [slider, clock] = ["input", "output"].map((tag) => document.querySelector(`figcaption ${tag}`));
  const [playButton, speedButton] = document.querySelectorAll("figcaption button");
  const seek = replayOn(document.querySelector("canvas"), replay, 1680);
  const endMs = (slider.max = replay.steps.at(-1)[0]);
  let isPlaying = !matchMedia("(prefers-reduced-motion)").matches;
  let [timeMs, speed, lastFrame] = [isPlaying ? 0 : endMs, 0, performance.now()];

  function paint(now) {
    timeMs = Math.min(timeMs + isPlaying * SPEEDS[speed] * Math.min(Math.max(now - lastFrame, 0), 250), endMs);
    isPlaying &&= timeMs < endMs;
    lastFrame = now;
    seek((slider.value = timeMs));
    clock.textContent = (timeMs / 1000).toFixed(3);
    playButton.textContent = isPlaying ? "‖" : "▶";
    speedButton.textContent = `${SPEEDS[speed]}x`;
    requestAnimationFrame(paint);
  }
  playButton.onclick = () => ([isPlaying, timeMs] = [!isPlaying, timeMs % endMs || 0]);
  speedButton.onclick = () => (speed = (speed + 1) % SPEEDS.length);
  slider.oninput = () => ([isPlaying, timeMs] = [false, slider.valueAsNumber]);
  document.querySelector("figcaption").hidden = false;
  paint(lastFrame);
}

start();

// Chooses the type size, so that the board fills the window.
"use strict";

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
const LARGEST_TYPE = 48;
const LEAST_TOUCH_TYPE = 14;

// By shape of window: columns, rows, and the least type worth using for them. The game sends its own.
let wantedGrids = { window: [[80, 24, 6]], upright: [[36, 30, 14]], sideways: [[76, 19, 14]] };
let shape;

// As the terminal will draw it: whole device pixels, rounded down across and up in height.
function cellSize(fontSize) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.font = `${fontSize}px "Roboto Mono", monospace`;
  const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText("W");
  const height = Math.ceil((fontBoundingBoxAscent + fontBoundingBoxDescent) * devicePixelRatio);
  return [Math.floor(width * devicePixelRatio) / devicePixelRatio, height / devicePixelRatio];
}

function gridFor(fontSize) {
  const [width, height] = cellSize(fontSize);
  return [Math.floor(innerWidth / width), Math.floor(innerHeight / height)];
}

function largestTypeFor(columns, rows) {
  for (let size = LARGEST_TYPE; size > 6; size -= 0.5) {
    const [across, down] = gridFor(size);
    if (across >= columns && down >= rows) return size;
  }
  return 6;
}

function sizeType(terminal, grids = wantedGrids) {
  wantedGrids = grids;
  // An on-screen keyboard may shrink the window, which is no reason to rearrange the game.
  if (!shape || terminal.textarea.inputMode !== "text") {
    const isPhone = IS_TOUCH && Math.min(innerWidth, innerHeight) < 600;
    shape = !isPhone ? "window" : innerWidth > innerHeight ? "sideways" : "upright";
    const sizes = grids[shape].map(([columns, rows, least]) => [largestTypeFor(columns, rows), least]);
    const [size] = sizes.find(([size, least]) => size >= least) ?? sizes.at(-1);
    terminal.options.fontSize = IS_TOUCH ? Math.max(size, LEAST_TOUCH_TYPE) : size;
  }
  terminal.resize(...gridFor(terminal.options.fontSize));
}

// Chooses the type size from the window alone, and makes each character twice as high as wide.
"use strict";

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
// Each is a whole number of pixels wide: 12, 11, 10, 9 and 8.
const TYPE_SIZES = IS_TOUCH ? [20, 18.5, 17, 15] : [20, 18.5, 17, 15, 14];
const MARGIN = IS_TOUCH ? 0 : 6;
// They hold Expert and its review with tiles of two rows. A phone gets 15, for tiles of 36 px.
const [WANTED_COLUMNS, WANTED_ROWS] = [126, 42];

const cellOf = (terminal) => terminal._core._renderService.dimensions;

function gridAt(terminal, fontSize) {
  Object.assign(terminal.options, { fontSize, lineHeight: 1 });
  const { width, height } = cellOf(terminal).device.cell;
  terminal.options.lineHeight = Math.max((Math.round(2 * width) + 0.5) / height, 1);
  const { cell } = cellOf(terminal).device;
  const fitting = (length, each) => Math.max(Math.floor(((length - 2 * MARGIN) * devicePixelRatio) / each), 1);
  return [fitting(innerWidth, cell.width), fitting(innerHeight, cell.height)];
}

function sizeType(terminal) {
  let grid;
  for (const size of TYPE_SIZES) {
    grid = gridAt(terminal, size);
    if (grid[0] >= WANTED_COLUMNS && grid[1] >= WANTED_ROWS) break;
  }
  terminal.resize(...grid);
}

// Where a point of the window is, in columns and rows.
function placeOf(terminal, { clientX, clientY }) {
  const box = terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
  const within = (value, most) => Math.min(Math.max(Math.floor(value * most), 0), most - 1);
  return {
    x: within((clientX - box.left) / box.width, terminal.cols),
    y: within((clientY - box.top) / box.height, terminal.rows),
  };
}

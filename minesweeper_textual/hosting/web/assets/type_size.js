// Chooses the type size from the window alone, and makes each character twice as high as wide.
"use strict";

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
// Each is a whole number of pixels wide: 12, 11, 10, 9 and 8.
const TYPE_SIZES = [20, 18.5, 17, 15, 14];
const MARGIN = IS_TOUCH ? 0 : 6;
// Columns and rows. A window's hold Expert and its review with tiles of two rows.
const WANTED_GRIDS = { window: [126, 42], upright: [36, 30], sideways: [76, 19] };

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
  const isPhone = IS_TOUCH && Math.min(innerWidth, innerHeight) < 600;
  const [columns, rows] = WANTED_GRIDS[!isPhone ? "window" : innerWidth > innerHeight ? "sideways" : "upright"];
  // An on-screen keyboard may shrink the window, which is no reason to rearrange the game.
  const sizes = terminal.textarea.inputMode === "text" ? [terminal.options.fontSize] : TYPE_SIZES;
  let grid;
  for (const size of sizes) {
    grid = gridAt(terminal, size);
    if (grid[0] >= columns && grid[1] >= rows) break;
  }
  terminal.resize(...grid);
}

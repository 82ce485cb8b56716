// Chooses the type size from the window alone, and makes each character twice as high as wide.
"use strict";

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
// Each holds Expert with tiles of two rows: the first with panels beside it, the second with its result below.
const WANTED_GRIDS = [[158, 40], [126, 44]];
const LEAST_TYPE = 12;
const LETTER_EMS = 0.6; // the width of a character in this font
const LEAST_WIDTH_FOR_A_FINGER = 9; // which makes tiles of 36 px

const cellOf = (terminal) => terminal._core._renderService.dimensions;

// Lengths are in the screen's own pixels, of which a character takes a whole number.
function sizeType(terminal) {
  const ratio = devicePixelRatio;
  const [across, down] = [innerWidth * ratio, innerHeight * ratio];
  const least = IS_TOUCH ? Math.ceil(LEAST_WIDTH_FOR_A_FINGER * ratio) : Math.floor(LEAST_TYPE * LETTER_EMS * ratio);
  const fitting = WANTED_GRIDS.map(([columns, rows]) => Math.floor(Math.min(across / columns, down / rows / 2)));
  const width = Math.max(...fitting, least, 1);
  // Browsers measure a font differently, so the terminal is told the size. It rounds widths down and heights up.
  const sizes = terminal._core._charSizeService;
  sizes._measureStrategy.measure = () => ({ width: (width + 1e-4) / ratio, height: (2 * width - 1e-4) / ratio });
  terminal.options.fontSize = Math.max(width / ratio / LETTER_EMS, LEAST_TYPE);
  sizes.measure();
  terminal.resize(...[across / width, down / width / 2].map((count) => Math.max(Math.floor(count), 1)));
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

// Draws the game's pictures on a canvas, over the private characters that stand for their places.
"use strict";

const FIRST_CODE = 0xf0000;

function imageOf(svg) {
  return Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

// Whether two places are the same part of pictures of one shape, as in two states of a tile.
function isSamePart(one, other) {
  const part = ({ picture, column, row }) => [picture.columns, picture.rows, column, row].join();
  return Boolean(other) && part(one) === part(other);
}

class PictureLayer {
  #places = new Map();
  #drawn = [];
  // By column and row, what to show in place of the terminal's own: { place, isLit }.
  overlay = new Map();

  constructor(terminal) {
    this.terminal = terminal;
    this.canvas = Object.assign(document.createElement("canvas"), { id: "pictures" });
    terminal.element.querySelector(".xterm-screen").append(this.canvas);
    terminal.parser.registerOscHandler(CODES.picture, (fields) => (this.#add(fields), true));
  }

  // The size of one character, in the screen's own pixels.
  get cell() {
    const { width, height } = cellOf(this.terminal).device.cell;
    return [Math.round(width), Math.round(height)];
  }

  placeIn(number, column = 0, row = 0) {
    const first = this.#places.get(FIRST_CODE + number);
    return first && this.#places.get(FIRST_CODE + number + row * first.picture.columns + column);
  }

  // As the game last sent it, whatever lies over it.
  placeAt(x, y) {
    return this.#places.get(this.terminal.buffer.active.getLine(y)?.getCell(x)?.getCode());
  }

  #add(fields) {
    if (!fields) return this.#places.clear();
    const [first, columns, rows, role] = fields.split(";", 4).map((each) => (each ? Number(each) : undefined));
    const picture = { first, columns, rows, role };
    for (let at = 0; at < columns * rows; at++) {
      this.#places.set(FIRST_CODE + first + at, { picture, column: at % columns, row: Math.floor(at / columns) });
    }
    const image = imageOf(fields.slice(fields.indexOf("<")));
    image.onload = () => {
      // Drawing from a bitmap is many times quicker than from the SVG.
      picture.bitmap = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
      picture.bitmap.getContext("2d").drawImage(image, 0, 0);
      this.waiting ??= requestAnimationFrame(() => ((this.waiting = undefined), this.draw()));
    };
  }

  draw() {
    const { cols, rows, buffer } = this.terminal;
    const { canvas: size } = cellOf(this.terminal).device;
    if (this.canvas.width !== size.width || this.canvas.height !== size.height) {
      Object.assign(this.canvas, { width: size.width, height: size.height });
      this.#drawn = [];
    }
    const [pen, cell] = [this.canvas.getContext("2d"), buffer.active.getNullCell()];
    const [edgeX, edgeY] = [(x) => Math.round((x * size.width) / cols), (y) => Math.round((y * size.height) / rows)];
    for (let y = 0; y < rows; y++) {
      const line = buffer.active.getLine(y);
      for (let x = 0; x < cols; x++) {
        const [own, over] = [this.#places.get(line?.getCell(x, cell)?.getCode()), this.overlay.get(y * cols + x)];
        let [place, isLit] = [own && (over?.place ?? own), Boolean(own && over?.isLit)];
        const last = this.#drawn[y * cols + x] ?? { isLit: false };
        // Until a picture has loaded, one of its own shape stays, so that nothing flickers.
        if (place && !place.picture.bitmap) place = isSamePart(place, last.place) ? last.place : undefined;
        if (place === last.place && isLit === last.isLit) continue;
        this.#drawn[y * cols + x] = { place, isLit };
        const target = [edgeX(x), edgeY(y), edgeX(x + 1) - edgeX(x), edgeY(y + 1) - edgeY(y)];
        pen.clearRect(...target);
        if (!place) continue;
        const { bitmap, columns, rows: down } = place.picture;
        const [width, height] = [bitmap.width / columns, bitmap.height / down];
        pen.drawImage(bitmap, place.column * width, place.row * height, width, height, ...target);
        if (isLit) Object.assign(pen, { fillStyle: "#ffffff30" }).fillRect(...target);
      }
    }
  }
}

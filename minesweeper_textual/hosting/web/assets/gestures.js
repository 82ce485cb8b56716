// Turns touches and sideways scrolling into the mouse reports that a terminal would send.
"use strict";

const HOLD_MS = 350;
const SLOP_PIXELS = 10;
const PIXELS_FOR_A_NOTCH = 60;
const BUTTON = { left: 0, right: 2, up: 64, down: 65, wheelLeft: 66, wheelRight: 67 };
const ALT = 8; // marks a notch as part of a drag

function followGestures(terminal, type) {
  const screen = terminal.element.querySelector(".xterm-screen");
  let touch;
  let sideways = 0;

  function placeOf({ clientX, clientY }) {
    const box = screen.getBoundingClientRect();
    const within = (value, most) => Math.min(Math.max(Math.floor(value * most), 0), most - 1);
    return {
      x: within((clientX - box.left) / box.width, terminal.cols),
      y: within((clientY - box.top) / box.height, terminal.rows),
    };
  }

  const report = (button, { x, y }, ending = "M") => `\x1b[<${button};${x + 1};${y + 1}${ending}`;
  const click = (button, cell) => type(report(button, cell) + report(button, cell, "m"));

  function notches(steps, back, forth, cell) {
    if (steps) type(report(ALT + (steps > 0 ? back : forth), cell).repeat(Math.abs(steps)));
  }

  function cancel() {
    clearTimeout(touch?.holding);
    touch = undefined;
  }

  // Nothing is sent until it is known to be a tap, a hold or a drag, so none can turn into another.
  const handlers = {
    touchstart({ touches }) {
      cancel();
      if (touches.length > 1) return;
      const [{ clientX, clientY }] = touches;
      const start = placeOf(touches[0]);
      const holding = setTimeout(() => {
        touch = undefined;
        click(BUTTON.right, start);
        navigator.vibrate?.(20);
      }, HOLD_MS);
      touch = { clientX, clientY, start, last: start, holding, isDrag: false };
    },
    touchmove({ touches: [finger] }) {
      if (!touch) return;
      const moved = Math.hypot(finger.clientX - touch.clientX, finger.clientY - touch.clientY);
      if (!(touch.isDrag ||= moved > SLOP_PIXELS)) return;
      clearTimeout(touch.holding);
      const now = placeOf(finger);
      notches(now.x - touch.last.x, BUTTON.wheelLeft, BUTTON.wheelRight, { x: now.x, y: touch.start.y });
      notches(now.y - touch.last.y, BUTTON.up, BUTTON.down, touch.start);
      touch.last = now;
    },
    touchend() {
      if (touch && !touch.isDrag) click(BUTTON.left, touch.start);
      if (terminal.textarea.inputMode === "text") terminal.focus(); // some phones need a touch for it
      cancel();
    },
    touchcancel: cancel,
    wheel(event) {
      const turn = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
      sideways += event.deltaMode ? Math.sign(turn) * PIXELS_FOR_A_NOTCH : turn;
      if (Math.abs(sideways) < PIXELS_FOR_A_NOTCH) return;
      type(report(sideways < 0 ? BUTTON.wheelLeft : BUTTON.wheelRight, placeOf(event)));
      sideways = 0;
    },
  };

  for (const [name, handle] of Object.entries(handlers)) {
    const listen = (event) => {
      const isPlainWheel = name === "wheel" && !event.shiftKey && Math.abs(event.deltaY) >= Math.abs(event.deltaX);
      if (isPlainWheel) return; // the terminal reports that itself
      event.preventDefault();
      event.stopPropagation();
      handle(event);
    };
    terminal.element.parentElement.addEventListener(name, listen, { capture: true, passive: false });
  }
}

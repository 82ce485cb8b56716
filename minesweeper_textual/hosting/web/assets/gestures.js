// Turns touches, sideways scrolling and Shift+click into the mouse reports that a terminal would send.
"use strict";

const SLOP_PIXELS = 10;
const PIXELS_FOR_A_NOTCH = 60;
const PINCH_STEP = 1.45;
const [UP, DOWN, WHEEL_LEFT, WHEEL_RIGHT] = [64, 65, 66, 67];
const ALT = 8; // marks a notch as part of a drag, or with Ctrl of a pinch
let holdMs = 350;

function followGestures(terminal, type, echo) {
  const fingers = new Map();
  let pinch;
  let sideways = 0;
  let isShiftClick = false;

  const report = (button, { x, y }, ending = "M") => `\x1b[<${button};${x + 1};${y + 1}${ending}`;
  const showFingers = () => echo.rest([...fingers.values()].filter(({ isDrag }) => !isDrag));
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  function notches(steps, back, forth, place) {
    if (steps) type(report(ALT + (steps > 0 ? back : forth), place).repeat(Math.abs(steps)));
  }

  function zoom(first, second) {
    const middle = { clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 };
    const steps = Math.trunc(Math.log(Math.max(distance(first, second), 1) / pinch) / Math.log(PINCH_STEP));
    pinch *= PINCH_STEP ** steps;
    notches(steps, CTRL + UP, CTRL + DOWN, placeOf(terminal, middle));
  }

  function lift({ changedTouches, type: kind }) {
    for (const { identifier } of changedTouches) {
      const finger = fingers.get(identifier);
      clearTimeout(finger?.holding);
      fingers.delete(identifier);
      if (kind === "touchend" && finger && !finger.isDrag) {
        type(report(finger.button, finger.place) + report(finger.button, finger.place, "m"));
      }
    }
    if (fingers.size < 2) pinch = undefined;
    showFingers();
  }

  // Nothing is played until a finger lifts, so a rest can still become a drag or a pinch.
  const handlers = {
    touchstart({ changedTouches, touches }) {
      for (const touch of changedTouches) {
        const place = placeOf(terminal, touch);
        const finger = { clientX: touch.clientX, clientY: touch.clientY, place, last: place, button: LEFT };
        finger.holding = setTimeout(() => {
          finger.button = RIGHT;
          showFingers();
        }, holdMs);
        fingers.set(touch.identifier, finger);
      }
      pinch = touches.length === 2 ? Math.max(distance(...touches), 1) : undefined;
      showFingers();
    },
    touchmove({ touches }) {
      const hasMoved = (touch) => distance(touch, fingers.get(touch.identifier) ?? touch) > SLOP_PIXELS;
      if ([...touches].some(hasMoved)) fingers.forEach((finger) => (finger.isDrag = true));
      for (const touch of touches) {
        const [finger, now] = [fingers.get(touch.identifier), placeOf(terminal, touch)];
        if (!finger?.isDrag) continue;
        if (touches.length === 1) {
          notches(now.x - finger.last.x, WHEEL_LEFT, WHEEL_RIGHT, { x: now.x, y: finger.place.y });
          notches(now.y - finger.last.y, UP, DOWN, finger.place);
        }
        finger.last = now;
      }
      if (pinch && touches.length === 2) zoom(...touches);
      showFingers();
    },
    touchend: lift,
    touchcancel: lift,
    wheel(event) {
      if (!event.shiftKey && Math.abs(event.deltaY) >= Math.abs(event.deltaX)) return false;
      const turn = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
      sideways += event.deltaMode ? Math.sign(turn) * PIXELS_FOR_A_NOTCH : turn;
      if (Math.abs(sideways) < PIXELS_FOR_A_NOTCH) return;
      type(report(sideways < 0 ? WHEEL_LEFT : WHEEL_RIGHT, placeOf(terminal, event)));
      sideways = 0;
    },
    mousedown(event) {
      if (!(isShiftClick = event.shiftKey && event.button === 0)) return false;
      type(report(MIDDLE, placeOf(terminal, event)));
    },
    mouseup(event) {
      if (!isShiftClick) return false;
      isShiftClick = false;
      type(report(MIDDLE, placeOf(terminal, event), "m"));
    },
  };

  // A handler returns false for what the terminal reports by itself.
  for (const [name, handle] of Object.entries(handlers)) {
    const listen = (event) => {
      if (handle(event) === false) return;
      event.preventDefault();
      event.stopPropagation();
    };
    terminal.element.parentElement.addEventListener(name, listen, { capture: true, passive: false });
  }
}

// Makes each emoji one character, as wide as the game counts it. The terminal's own table is older, and
// counts each part by itself, which would push the end of a line off the screen.
"use strict";

const ZERO_WIDTH_JOINER = 0x200d;
const SKIN_TONE = /\p{Emoji_Modifier}/u;
const MADE_WIDE = /^(\p{Emoji}\ufe0f|\p{Regional_Indicator}{2})$/u; // pairs that begin with a narrow character
const WIDE_EMOJI = /(?!\p{Regional_Indicator})\p{Emoji_Presentation}/u;

function useGameWidths(terminal) {
  const table = terminal._core.unicodeService;
  const ownProperties = table.charProperties.bind(table);
  // The lowest bit says that it joins the character before it, and the next two are their width together.
  const properties = (width, joins) => (width << 1) | joins;
  let lastCode = 0;
  table.charProperties = (code, preceding) => {
    const [before, widthBefore] = [lastCode, (preceding >> 1) & 3];
    lastCode = code;
    if (code < 0x300 || code >= FIRST_CODE) return ownProperties(code, preceding);
    if (widthBefore === 1 && MADE_WIDE.test(String.fromCodePoint(before, code))) return properties(2, 1);
    const character = String.fromCodePoint(code);
    const isLaterPart = before === ZERO_WIDTH_JOINER ? /\p{Emoji}/u.test(character) : SKIN_TONE.test(character);
    if (widthBefore && isLaterPart) return properties(widthBefore, 1);
    return WIDE_EMOJI.test(character) ? properties(2, 0) : ownProperties(code, preceding);
  };
}

// A quote counts characters. A string counts units, of which some characters take two.

/** @type {(text: string, at: number) => boolean} Whether this unit is the second of its character. */
export const isSecondHalf = (text, at) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** @type {(text: string) => number} */
export function charactersIn(text) {
  let count = 0;
  for (let at = 0; at < text.length; at++) if (!isSecondHalf(text, at)) count++;
  return count;
}

/** @type {(text: string, count: number) => string} */
export function firstCharacters(text, count) {
  let end = 0;
  for (let left = count; left > 0 && end < text.length; left--) end += isSecondHalf(text, end + 1) ? 2 : 1;
  return text.slice(0, end);
}

/** @type {(text: string, count: number) => string} */
export function lastCharacters(text, count) {
  let start = text.length;
  for (let left = count; left > 0 && start > 0; left--) start -= isSecondHalf(text, start - 1) ? 2 : 1;
  return text.slice(start);
}

// Turns the snippet of a hit into what Find needs to open the archive at that place.

/** @typedef {{ phrase: string, passages: string[] }} Match */

/**
 * Text can differ from the page at the edge of a block, so a shorter passage follows the longer one.
 * @param {string[]} pieces Plain text and matches in turn.
 * @returns {Match | null} Null for a hit in the title alone.
 */
export function matchOf(pieces) {
  const [phrase] = pieces.filter((_, at) => at % 2).sort((a, b) => b.length - a.length);
  if (!phrase) return null;
  const marked = pieces.slice(1, -1).join("");
  const before = pieces[0].match(/[^\s…]*\s?$/)?.[0] ?? "";
  const after = pieces[pieces.length - 1].match(/^\s?[^\s…]*/)?.[0] ?? "";
  return { phrase, passages: [before + marked + after, marked] };
}

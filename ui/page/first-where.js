// A binary search.

/** @type {(holds: (at: number) => boolean, last: number) => number} `holds` has to be true from some number on. It is not asked for `last`. */
export function firstWhere(holds, last) {
  let [low, high] = [0, last];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

// How the pixels of a layout relate to the paper.

/** WebKit lays a page out this much wider than the paper, and every webview shrinks one up to the second. */
export const [USUAL_SCALE, GREATEST_SCALE] = [1.25, 1.5];
export const PIXELS_PER_MILLIMETRE = 96 / 25.4;

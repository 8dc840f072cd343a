// Settles a page's media queries. A site's print styles and narrow layouts leave out what its reader saw,
// so they are answered as on the wide screen for which the library reads the page.

import { rootsOf, rulesIn } from "./tree.js";

const SCREEN_WIDTH = 1280;
const [ALWAYS, NEVER] = ["min-width: 0px", "min-width: 99999px"];

/**
 * @param {CSSStyleSheet | CSSRule} holder
 * @returns {MediaList[]}
 */
function mediaIn(holder) {
  const { media, styleSheet } = /** @type {CSSImportRule & CSSMediaRule} */ (holder);
  const inner = styleSheet ? [styleSheet] : rulesIn(holder).filter(({ type }) => type !== CSSRule.STYLE_RULE);
  return [...(media?.length ? [media] : []), ...inner.flatMap(mediaIn)];
}

/**
 * @param {Document} page
 * @param {boolean} keepsPrintStyles Ours are to be trusted, and so are those of Office.
 */
export function settleMedia(page, keepsPrintStyles) {
  const probe = document.createElement("iframe");
  probe.style.cssText = `all: initial !important; width: ${SCREEN_WIDTH}px !important; height: 900px !important`;
  document.documentElement.append(probe);
  probe.getBoundingClientRect();
  const lists = rootsOf(page).flatMap((root) => [...root.styleSheets].flatMap(mediaIn));
  /** @type {Map<string, boolean>} */
  const answers = new Map();
  for (const { mediaText } of lists) {
    const query = mediaText
      .replace(/prefers-color-scheme: *(\w+)/g, (_, scheme) => (scheme === "light" ? ALWAYS : NEVER))
      .replace(/\b(print|screen)\b/g, (kind) =>
        keepsPrintStyles ? (kind === "print" ? "all" : "print") : kind,
      );
    if (!answers.has(mediaText))
      answers.set(mediaText, probe.contentWindow?.matchMedia(query).matches ?? false);
  }
  probe.remove();
  for (const list of lists) list.mediaText = answers.get(list.mediaText) ? "all" : "not all";
}

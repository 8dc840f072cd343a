// Mends what looks different here than it did in the browser that saved the page.

const FIXED_WIDTH = /mono(?!t)|courier|consol|menlo|monaco/i;

/** @param {Document} page */
export function mendLayout(page) {
  // WebKit takes the width of a flex item for its basis, even where that is to be its content.
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[style*=flex-basis]"))) {
    const isInRow = () =>
      node.parentElement && getComputedStyle(node.parentElement).flexDirection.startsWith("row");
    if (node.style?.flexBasis === "content" && node.style.width && isInRow()) node.style.width = "auto";
  }
  // A font for code may be the only one of its list. If it was not saved, the stand-in would be proportional.
  const code = /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("pre, code, [style*=mono i]"));
  const lacking = [...code]
    .map((node) => ({ node, families: getComputedStyle(node).fontFamily }))
    .filter(({ families }) => FIXED_WIDTH.test(families) && !families.includes("monospace"));
  for (const { node, families } of lacking)
    node.style?.setProperty("font-family", `${families}, monospace`, "important");
  // WebKit sets such a box from right to left, but does not let `:dir(rtl)` match inside it.
  const turned = [...page.querySelectorAll("[dir=auto]:has(*)")].filter(
    (node) => getComputedStyle(node).direction === "rtl",
  );
  for (const node of turned) node.setAttribute("dir", "rtl");
}

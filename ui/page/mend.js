// Mends what WebKit lays out in another way than the browser that saved the page.

/** @param {Document} page */
export function mendLayout(page) {
  // WebKit takes the width of a flex item for its basis, even where that is to be its content.
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[style*=flex-basis]"))) {
    const isInRow = () =>
      node.parentElement && getComputedStyle(node.parentElement).flexDirection.startsWith("row");
    if (node.style?.flexBasis === "content" && node.style.width && isInRow()) node.style.width = "auto";
  }
  // It sets such a box from right to left, but does not let `:dir(rtl)` match inside it.
  const turned = [...page.querySelectorAll("[dir=auto]:has(*)")].filter(
    (node) => getComputedStyle(node).direction === "rtl",
  );
  for (const node of turned) node.setAttribute("dir", "rtl");
}

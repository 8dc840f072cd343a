// Makes a page fit for paper. The app runs this by itself in the window that it prints from, so it
// imports nothing.

/**
 * @param {string} appLink How the links start that only the app can follow.
 * @param {boolean} hidesFloating
 */
export function prepareForPaper(appLink, hidesFloating) {
  /** A little less than the width in CSS pixels that a sheet of paper is laid out at. */
  const WIDTH = 820;
  const MOST_ROUNDS = 5;

  /** @type {(node: Element, styles: Record<string, string>) => void} */
  const force = (node, styles) => {
    const { style } = /** @type {HTMLElement} */ (node);
    for (const [name, value] of Object.entries(styles)) style?.setProperty(name, value, "important");
  };

  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const elementsIn = (root) =>
    [...root.querySelectorAll("*")].flatMap((node) =>
      node.shadowRoot ? [node, ...elementsIn(node.shadowRoot)] : node,
    );

  /** @param {Element} link */
  const restoreAddress = (link) => {
    const href = link.getAttribute("href") ?? "#";
    const outside =
      href.startsWith(appLink) && new URLSearchParams(href.slice(appLink.length)).get("outside");
    if (outside) link.setAttribute("href", outside);
    else link.removeAttribute("href");
  };

  /** @param {Document} page */
  const unroll = (page) => {
    const [all, total] = [elementsIn(page), page.body?.textContent?.length ?? 0];
    /** @type {(node: Element) => boolean} */
    const holdsContent = (node) => (node.textContent?.length ?? 0) * 2 > total;
    const scrollers = new Set(
      [page.documentElement, page.body ?? page.documentElement].map((root) => /** @type {Element} */ (root)),
    );
    const [floating, code] = /** @type {Element[][]} */ ([[], []]);
    // All reading comes before any writing, or each element would cost a new layout.
    for (const node of all) {
      const { overflowY, position } = getComputedStyle(node);
      if (/auto|scroll/.test(overflowY) || node.matches("iframe")) {
        for (let up = /** @type {Element | null} */ (node); up && !scrollers.has(up); up = up.parentElement)
          scrollers.add(up);
      }
      if (/fixed|sticky/.test(position)) floating.push(node);
      if (node.matches("pre")) code.push(node);
    }
    const placed = [...scrollers].filter(
      (node) => holdsContent(node) && getComputedStyle(node).position === "absolute",
    );
    for (const node of scrollers)
      force(node, {
        overflow: "visible",
        "max-height": "none",
        contain: "none",
        ...(node.matches("iframe") ? {} : { height: "auto" }),
      });
    for (const node of placed) force(node, { position: "static" });
    for (const node of floating)
      force(node, hidesFloating && !holdsContent(node) ? { display: "none" } : { position: "static" });
    for (const node of code) force(node, { "white-space": "pre-wrap" });
    for (const node of all) {
      if (node.matches("a[href], area[href]")) restoreAddress(node);
      if (node.matches("img")) node.setAttribute("loading", "eager");
      const inner = node.matches("iframe") && /** @type {HTMLIFrameElement} */ (node).contentDocument;
      if (inner && node.clientHeight > 0) {
        unroll(inner);
        force(node, { height: `${Math.max(inner.documentElement.scrollHeight, node.clientHeight)}px` });
      }
    }
  };

  /**
   * Small type and thin borders do not shrink in step with the zoom, so what is still too wide shrinks again.
   * @param {Element[]} nodes
   */
  const shrink = (nodes) => {
    const rooms = nodes.map((node) => WIDTH - Math.min(node.getBoundingClientRect().left, WIDTH / 2));
    const zooms = nodes.map(() => 1);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      for (const [at, width] of nodes.map((node) => node.scrollWidth).entries()) {
        if (width * zooms[at] <= rooms[at] + 1) continue;
        zooms[at] = (0.98 * rooms[at]) / width;
        force(nodes[at], { zoom: String(zooms[at]) });
      }
    }
  };

  unroll(document);
  const sheets = [...document.querySelectorAll(".mhtml-tabbed")];
  for (const sheet of sheets) force(sheet, { display: "block" });
  // Paper cannot show a cell's whole value on request, so columns widen unless a chart lies over them.
  for (const table of document.querySelectorAll(".mhtml-tabbed table:not(:has(img, svg))")) {
    force(table, { "table-layout": "auto", width: "max-content" });
    for (const rest of table.querySelectorAll("td > span[style='display:none']"))
      force(rest, { display: "inline" });
  }
  // Without gridlines, the values of neighbouring cells would run into each other. An indent outranks this.
  const spacing = document.createElement("style");
  spacing.textContent = ":where(.mhtml-tabbed table:not(:has(img, svg))) tr td { padding-inline: 4px }";
  document.head?.append(spacing);
  const root = document.documentElement;
  root.style.width = `${WIDTH}px`;
  shrink([...sheets, ...document.querySelectorAll("table:not(table *, .mhtml-tabbed *)")]);
  root.style.width = "";
}

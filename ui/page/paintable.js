// WebKit paints no highlight on text that has no element's box of its own, such as text beside a
// block or straight in a flex container. Such text is wrapped for as long as it is marked.

export class Paintable {
  /** @type {Element[]} */
  #wrappers = [];

  /**
   * Call this before making ranges: moving a node collapses those in it.
   * @param {Text[]} nodes
   */
  ensure(nodes) {
    /** @type {Map<Node | null, boolean>} */
    const verdicts = new Map();
    // All reading comes before any writing, or each node would cost a new layout.
    for (const { parentNode, parentElement } of nodes) {
      if (!verdicts.has(parentNode)) verdicts.set(parentNode, !parentElement || boxesItsText(parentElement));
    }
    for (const node of new Set(nodes.filter(({ parentNode }) => verdicts.get(parentNode)))) {
      const wrapper = node.ownerDocument.createElement("found-text");
      wrapper.style.all = "unset";
      node.replaceWith(wrapper);
      wrapper.append(node);
      this.#wrappers.push(wrapper);
    }
  }

  restore() {
    for (const wrapper of this.#wrappers.splice(0)) wrapper.replaceWith(...wrapper.childNodes);
  }
}

/**
 * Whether layout puts the text in `parent` into anonymous boxes.
 * @param {Element} parent
 * @returns {boolean}
 */
function boxesItsText(parent) {
  if (parent.namespaceURI !== "http://www.w3.org/1999/xhtml") return false;
  /** @param {Element} child */
  const isBlock = (child) => !/^(inline|none)/.test(getComputedStyle(child).display);
  return (
    parent.matches("button") ||
    /flex|grid|box|contents/.test(getComputedStyle(parent).display) ||
    [...parent.children].some(isBlock)
  );
}

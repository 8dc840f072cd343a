// Changes to a page's elements that can be taken back.

export class Changes {
  /** @type {(() => void)[]} */
  #undos = [];

  /**
   * @param {Element} node
   * @param {string} name
   * @param {string | null} value Null takes the attribute away.
   */
  attribute(node, name, value) {
    const set = (/** @type {string | null} */ to) =>
      to === null ? node.removeAttribute(name) : node.setAttribute(name, to);
    const before = node.getAttribute(name);
    if (before === value) return;
    set(value);
    this.#undos.push(() => set(before));
  }

  /**
   * @param {Element} node
   * @param {string} name
   * @param {boolean} isOn
   */
  className(node, name, isOn) {
    if (node.classList.contains(name) === isOn) return;
    node.classList.toggle(name, isOn);
    this.#undos.push(() => node.classList.toggle(name, !isOn));
  }

  /**
   * @param {Element} node
   * @param {Record<string, string>} styles They win over the page's rules. An empty one is taken away.
   */
  force(node, styles) {
    const { style } = /** @type {HTMLElement} */ (node);
    for (const [name, value] of Object.entries(style ? styles : {})) {
      const [before, priority] = [style.getPropertyValue(name), style.getPropertyPriority(name)];
      style.setProperty(name, value, "important");
      this.#undos.push(() => {
        style.removeProperty(name);
        style.setProperty(name, before, priority);
      });
    }
  }

  undo() {
    for (const undo of this.#undos.splice(0).reverse()) undo();
  }
}

// Draws a tree as buttons over SVG edges. Labels are only ever set as text.

import { layOut } from "./trees.js";

const MARGIN = 14;
const GAP_BETWEEN_ROWS = 30;

export class Board {
  #element;
  #onChoose;
  #nodes = [];
  #tree = "";
  #wanted = [];

  constructor(element, onChoose) {
    this.#element = element;
    this.#onChoose = onChoose;
    // The room changes with the window, and when a message appears above the board.
    new ResizeObserver(() => {
      this.#place();
      this.#revealOneOf(this.#wanted);
    }).observe(element.parentElement);
  }

  /** Shows a position. Only the nodes in `legal` may be chosen, and `hint` may be undefined. */
  show(position, legal, hint) {
    // The buttons stay while the tree does, so that the keyboard's focus stays too.
    if (JSON.stringify(position.root) !== this.#tree) this.#build(position.root);
    const ownerOf = (node) => (position.moves.includes(node.index) ? position.playerOf(position.moves.indexOf(node.index)) : "");
    for (const node of this.#nodes) {
      const owner = ownerOf(node);
      const move = position.moves.indexOf(node.index) + 1;
      const isLegal = legal.includes(node.index);
      const isHint = node.index === hint;
      node.button.className = ["node", owner, isLegal && "legal", isHint && "hinted"].filter(Boolean).join(" ");
      node.button.ariaDisabled = String(!isLegal);
      node.button.ariaLabel = [
        node.label,
        owner ? `${owner}, move ${move}` : "free",
        node.parent ? `child of ${node.parent.label}` : "the root",
        ...(isHint ? ["the hint"] : []),
      ].join(", ");
      node.badge.textContent = isHint ? "★" : move || "";
      if (owner && node.parent && owner === ownerOf(node.parent)) node.edge.dataset.owner = owner;
      else node.edge.removeAttribute("data-owner");
    }
    // The latest move is worth seeing, but what the player needs next counts for more. On the solver's
    // turn the view stays, or it would jump between the two territories.
    const isOpening = position.moves.length < 2;
    if (isOpening || !position.now.turn) this.#revealOneOf([this.#nodeAt(position.moves.at(-1) ?? 0)]);
    this.#wanted = (hint === undefined ? legal : [hint]).map((index) => this.#nodeAt(index));
    this.#revealOneOf(this.#wanted);
  }

  #nodeAt(index) {
    return this.#nodes.find((node) => node.index === index);
  }

  #build(root) {
    this.#tree = JSON.stringify(root);
    this.#nodes = layOut(root);
    const svgElement = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
    const edges = svgElement("svg");
    edges.ariaHidden = "true";
    for (const node of this.#nodes) {
      node.edge = svgElement("line");
      node.badge = document.createElement("small");
      node.button = Object.assign(document.createElement("button"), { type: "button", title: node.label, tabIndex: node.parent ? -1 : 0 });
      node.button.append(Object.assign(document.createElement("span"), { textContent: node.label }), node.badge);
      node.button.addEventListener("click", () => this.#onChoose(node.index));
      node.button.addEventListener("keydown", (event) => this.#onKey(event, node));
      // The tree is one stop for the Tab key, at the node that had the focus last.
      node.button.addEventListener("focus", () => {
        for (const other of this.#nodes) other.button.tabIndex = other === node ? 0 : -1;
      });
      if (node.parent) edges.append(node.edge);
    }
    // A label is never cut short. It wraps, in a box that is wider if the tree's labels are very long.
    const longest = Math.max(...this.#nodes.map((node) => node.label.length));
    this.#element.style.setProperty("--label-width", `${Math.max(9, Math.sqrt(longest))}em`);
    this.#element.replaceChildren(edges, ...this.#nodes.map((node) => node.button));
    this.#place();
  }

  /** Spreads the tree over the room that there is. One that needs more is scrolled. */
  #place() {
    if (!this.#nodes.length) return;
    const width = Math.max(...this.#nodes.map((node) => node.button.offsetWidth));
    const heights = [];
    for (const { row, button } of this.#nodes) heights[row] = Math.max(heights[row] ?? 0, button.offsetHeight);
    const top = (row) => heights.slice(0, row).reduce((sum, height) => sum + height + GAP_BETWEEN_ROWS, MARGIN);
    const gaps = Math.max(1, this.#nodes.length - 1);
    const room = this.#element.parentElement.clientWidth - width - 2 * MARGIN;
    const column = Math.floor(Math.max(width / 2 + 4, Math.min(width + 14, room / gaps)));
    const x = (node) => MARGIN + width / 2 + node.column * column;
    const y = (node) => top(node.row) + heights[node.row] / 2;
    this.#element.style.width = `${2 * MARGIN + width + (this.#nodes.length - 1) * column}px`;
    this.#element.style.height = `${top(heights.length) - GAP_BETWEEN_ROWS + MARGIN}px`;
    for (const node of this.#nodes) {
      Object.assign(node.button.style, { left: `${x(node)}px`, top: `${y(node)}px` });
      const parent = node.parent ?? node;
      for (const [name, value] of Object.entries({ x1: x(parent), y1: y(parent), x2: x(node), y2: y(node) })) {
        node.edge.setAttribute(name, value);
      }
    }
  }

  /** Unless one of these nodes is wholly in view, scrolls the tree to the nearest. The page stays. */
  #revealOneOf(nodes) {
    const view = this.#element.parentElement;
    const { left, top } = view.getBoundingClientRect();
    const offsets = nodes.map(({ button }) => {
      const box = button.getBoundingClientRect();
      const x = box.left + box.width / 2 - left - view.clientWidth / 2;
      const y = box.top + box.height / 2 - top - view.clientHeight / 2;
      return {
        x: Math.abs(x) > (view.clientWidth - box.width) / 2 ? x : 0,
        y: Math.abs(y) > (view.clientHeight - box.height) / 2 ? y : 0,
      };
    });
    const [nearest] = offsets.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
    if (nearest) view.scrollBy(nearest.x, nearest.y);
  }

  #onKey(event, node) {
    const at = this.#nodes.indexOf(node);
    const targets = {
      ArrowUp: node.parent,
      ArrowDown: node.left ?? node.right,
      ArrowLeft: this.#nodes[at - 1],
      ArrowRight: this.#nodes[at + 1],
    };
    if (event.key in targets && !event.altKey) {
      event.preventDefault();
      targets[event.key]?.button.focus();
    }
  }
}

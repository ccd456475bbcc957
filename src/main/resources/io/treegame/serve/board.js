// Draws a tree as buttons over SVG edges. Labels are only ever set as text.

import { layOut } from "./trees.js";

const ROW = 72;
const MARGIN = 14;
const HEIGHT = 42;
const MAX_LABEL_CHARACTERS = 10;

export class Board {
  #element;
  #onChoose;
  #nodes = [];
  #tree = "";

  constructor(element, onChoose) {
    this.#element = element;
    this.#onChoose = onChoose;
    window.addEventListener("resize", () => this.#place());
  }

  labelOf(index) {
    return this.#nodeAt(index).label;
  }

  /** Shows a game. Only the nodes in `legal` may be chosen, and `hint` may be undefined. */
  show(game, legal, hint) {
    // The buttons stay while the tree does, so that the keyboard's focus stays too.
    if (JSON.stringify(game.root) !== this.#tree) this.#build(game.root);
    const ownerOf = (node) => (game.moves.includes(node.index) ? game.playerOf(game.moves.indexOf(node.index)) : "");
    for (const node of this.#nodes) {
      const owner = ownerOf(node);
      const move = game.moves.indexOf(node.index) + 1;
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
    this.#reveal(this.#nodeAt(hint ?? game.moves.at(-1) ?? 0));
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
    this.#element.replaceChildren(edges, ...this.#nodes.map((node) => node.button));
    this.#place();
  }

  /** Spreads the tree over the room that there is. One that needs more is scrolled. */
  #place() {
    if (!this.#nodes.length) return;
    const longest = Math.max(...this.#nodes.map((node) => node.label.length));
    const width = Math.max(HEIGHT, 16 + 9.5 * Math.min(longest, MAX_LABEL_CHARACTERS));
    const gaps = Math.max(1, this.#nodes.length - 1);
    const room = this.#element.parentElement.clientWidth - width - 2 * MARGIN;
    const column = Math.floor(Math.max(width / 2 + 4, Math.min(width + 14, room / gaps)));
    const x = (node) => MARGIN + width / 2 + node.column * column;
    const y = (node) => MARGIN + HEIGHT / 2 + node.row * ROW;
    this.#element.style.width = `${2 * MARGIN + width + (this.#nodes.length - 1) * column}px`;
    this.#element.style.height = `${y(this.#nodes.at(-1)) + HEIGHT / 2 + MARGIN}px`;
    for (const node of this.#nodes) {
      Object.assign(node.button.style, { left: `${x(node)}px`, top: `${y(node)}px`, width: `${width}px` });
      const parent = node.parent ?? node;
      for (const [name, value] of Object.entries({ x1: x(parent), y1: y(parent), x2: x(node), y2: y(node) })) {
        node.edge.setAttribute(name, value);
      }
    }
  }

  /** Scrolls the tree to a node that is out of sight, without scrolling the page. */
  #reveal({ button }) {
    const view = this.#element.parentElement;
    const left = button.offsetLeft - view.scrollLeft;
    const top = button.offsetTop - view.scrollTop;
    if (left < HEIGHT / 2 || left > view.clientWidth - HEIGHT / 2) view.scrollLeft += left - view.clientWidth / 2;
    if (top < HEIGHT / 2 || top > view.clientHeight - HEIGHT / 2) view.scrollTop += top - view.clientHeight / 2;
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

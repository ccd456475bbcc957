// A position as the server describes it. The rules and the solver are the server's alone.

/** The server has refused a query, and the message says why. */
export class Refusal extends Error {}

const TIMEOUT_MS = 10_000;

/** Returns the query for a new game on a JSON list in level order. */
export function newGameOn(tree) {
  return `{"rules":"open","layout":"level","moves":[],"root":${tree}}`;
}

/** Makes a query of a tree that was pasted alone, and leaves any other text to the server. */
export function pastedQuery(text) {
  try {
    const isList = JSON.parse(text).every((entry) => entry === null || typeof entry !== "object");
    return isList ? `{"rules":"open","moves":[],"root":${text}}` : text;
  } catch {
    // A list that is not JSON may still be a tree, such as Python's [1, None, 2].
    return /^\s*\[[^\]={]*]\s*$/.test(text) ? `rules = open, moves = [], root = ${text.trim()}` : text;
  }
}

export class Game {
  /** Asks the server about a query. */
  static async load(body) {
    const reply = await fetch("assets/position", { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (reply.status === 413 || reply.status === 422) throw new Refusal((await reply.text()).trim());
    if (!reply.ok) throw new Error(`status ${reply.status}`);
    return Object.assign(new Game(), await reply.json());
  }

  /** Whose turn it is, and the final score under perfect play. */
  get now() {
    return this.steps.at(-1);
  }

  /** Returns the query for this tree with these moves. The labels are JSON text already. */
  query(moves = this.moves) {
    const list = (labels) => `[${labels.map(String).join(",")}]`;
    return `{"rules":"open","layout":"level","root":${list(this.root)},"moves":${list(moves.map((node) => this.root[node]))}}`;
  }

  playerOf(move) {
    return this.steps[move].turn;
  }

  /** Returns the number of the player's latest move, from 0, or -1. */
  lastMoveOf(player) {
    return this.moves.findLastIndex((_, move) => this.playerOf(move) === player);
  }

  /** Returns 1 if the player would win from this step, 0 for a draw, and -1 for a loss. */
  outlook(player, step = this.moves.length) {
    const { red, blue } = this.steps[step];
    return Math.sign(player === "red" ? red - blue : blue - red);
  }

  /** Returns the number of the player's latest move that gave up a win or a draw, or -1. */
  lastBlunderOf(player) {
    return this.moves.findLastIndex((_, move) => this.outlook(player, move + 1) < this.outlook(player, move));
  }
}

// A position as the server describes it. The rules, the solver and the reading of queries are the
// server's alone.

/** The server has refused a query, and the message says why. */
export class Refusal extends Error {}

const TIMEOUT_MS = 5_000;

export class Position {
  /** Asks the server about a tree or a query. Any failure but a Refusal is an outage. */
  static async load(body) {
    const reply = await fetch("assets/position", { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (reply.status === 413 || reply.status === 422) throw new Refusal((await reply.text()).trim());
    if (!reply.ok) throw new Error(`status ${reply.status}`);
    return Object.assign(new Position(), await reply.json());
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
}

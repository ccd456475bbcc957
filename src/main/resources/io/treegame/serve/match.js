// A position, and the player's part in it. A match never changes: each action asks the server, and
// returns the next one. The page's address holds all of it.

import { Position } from "./position.js";

/** The puzzle's own example, in which red opens badly and leaves blue a win to find. */
const CLASSIC = "root = [1,2,3,4,5,6,7,8,9,10,11], x = 3, layout = level";

export class Match {
  position;

  /** The player's side, "red" or "blue". */
  side;

  /** The number of moves that had been made when the player took that side. Those are not theirs. */
  inherited;

  /** The moves that came with the tree, and the side whose turn it then is: { moves, side }. */
  puzzle;

  constructor(fields) {
    Object.assign(this, fields);
  }

  /** Starts from a tree or a query. If it has moves, the player takes the side that is to answer them. */
  static async from(text, side) {
    const position = await Position.load(text);
    const { moves, now } = position;
    const puzzle = moves.length && now.turn ? { moves, side: now.turn } : { moves: [], side };
    return new Match({ position, side: puzzle.side, inherited: moves.length, puzzle });
  }

  static async classic(side) {
    return (await Match.from(CLASSIC, side)).restart(side);
  }

  /** Opens what link() wrote. Anyone can edit a link, so every field may be missing or wrong. */
  static async open(link) {
    const fields = new URLSearchParams(link);
    const side = fields.get("side") === "blue" ? "blue" : "red";
    if (!fields.has("query")) return Match.classic(side);
    const position = await Position.load(fields.get("query"));
    const inherited = Number.parseInt(fields.get("inherited"), 10);
    const [puzzleSide, ...moves] = (fields.get("puzzle") ?? "").split(".");
    return new Match({
      position,
      side,
      inherited: inherited < position.moves.length ? Math.max(0, inherited) : position.moves.length,
      puzzle: { side: puzzleSide, moves: moves.map(Number) },
    });
  }

  link() {
    const { side, inherited, puzzle } = this;
    return new URLSearchParams({ side, inherited, puzzle: [puzzle.side, ...puzzle.moves].join("."), query: this.position.query() }).toString();
  }

  get isPlayersTurn() {
    return this.position.now.turn === this.side;
  }

  get isSolversTurn() {
    return Boolean(this.position.now.turn) && !this.isPlayersTurn;
  }

  /** In a game that the player has only just taken over, the solver moves when it is told to. */
  get isPaused() {
    return this.isSolversTurn && this.inherited > 0 && this.inherited === this.position.moves.length;
  }

  /** Returns the number of the player's own latest move that gave up a win or a draw, or -1. */
  get lastBlunder() {
    const { position, side } = this;
    return position.moves.findLastIndex(
      (_, move) => move >= this.inherited && position.outlook(side, move + 1) < position.outlook(side, move),
    );
  }

  play(node) {
    return this.#at([...this.position.moves, node]);
  }

  undo() {
    const moves = this.position.moves.slice(0, this.position.lastMoveOf(this.side));
    return this.#at(moves, { inherited: Math.min(this.inherited, moves.length) });
  }

  /** The side that a puzzle is set for starts from its moves, and the other from the bare tree. */
  restart(side = this.side) {
    const moves = side === this.puzzle.side ? this.puzzle.moves : [];
    return this.#at(moves, { side, inherited: moves.length });
  }

  /** Until both openings are played, choosing a side starts the game anew. */
  withSide(side) {
    const { moves } = this.position;
    return moves.length < 2 ? this.restart(side) : new Match({ ...this, side, inherited: moves.length });
  }

  async #at(moves, changes = {}) {
    return new Match({ ...this, ...changes, position: await Position.load(this.position.query(moves)) });
  }
}

// What the page says about a match. Every text follows from the match alone, so none can be stale.

import { labelOf } from "./trees.js";

/** Returns the text of each element, by its id. */
export function describe(match) {
  const { position, side } = match;
  const { turn, red, blue } = position.now;
  const ending = ["The solver wins", "A draw", "You win"][position.outlook(side) + 1];
  const score = `${Math.max(red, blue)} to ${Math.min(red, blue)}`;
  return {
    turn: turn ? `${turn === side ? "Your" : "The solver's"} turn (${turn})` : `${ending}, ${score}`,
    note: describeTurn(match),
    blunder: describeBlunder(match),
    "forecast-text": turn ? `With best play from here: ${ending.toLowerCase()}` : "Final score",
    "red-score": `red ${red}`,
    "blue-score": `blue ${blue}`,
  };
}

function describeTurn(match) {
  const { position, side, inherited } = match;
  const { turn } = position.now;
  const last = position.moves.length - 1;
  if (!turn) return "Every node is coloured.";
  if (match.isPaused) return `You play ${side} from here. The game waits until you let the solver move.`;
  const otherHasPassed = last >= 0 && position.playerOf(last) === turn;
  if (match.isSolversTurn) return otherHasPassed ? "You have no free neighbour left, so you pass." : "";
  const task = last < 1 ? "Pick any free node to start from." : "Take a free neighbour of your nodes.";
  if (last < 0) return task;
  if (otherHasPassed) return `The solver has no move left. ${task}`;
  const mover = last < inherited ? { red: "Blue", blue: "Red" }[side] : "The solver";
  return `${mover} took ${labelOf(position.root[position.moves[last]])}. ${task}`;
}

function describeBlunder({ position, side, lastBlunder }) {
  if (lastBlunder < 0) return "";
  const lost = position.outlook(side, lastBlunder) > 0 ? "win" : "draw";
  const label = labelOf(position.root[position.moves[lastBlunder]]);
  return `Taking ${label} in move ${lastBlunder + 1} threw the ${lost} away. Undo to try again.`;
}

// Runs the page: turns clicks into queries, lets the solver reply, and says what is going on.

import { Board } from "./board.js";
import { Game, newGameOn, pastedQuery, Refusal } from "./game.js";
import { CLASSIC, randomTree } from "./trees.js";

const SOLVER_PAUSE_MS = 450;
/** The pause between the solver's moves while the player has to pass. */
const PASSING_PAUSE_MS = 120;

const byId = (id) => document.getElementById(id);
const board = new Board(byId("board"), choose);

let game;
let side = "red";

/** Counts the requests, so that the reply to one that has been overtaken is dropped. */
let requests = 0;
let isWaiting = false;
let retry = () => {};

/** Moves to the position of a query, and then plays for the solver while it is its turn. */
async function goTo(query, newSide = side) {
  const request = ++requests;
  isWaiting = true;
  try {
    const loaded = await Game.load(query);
    if (request !== requests) return;
    [game, side, isWaiting] = [loaded, newSide, false];
    byId("outage").hidden = true;
    history.replaceState(null, "", `#${new URLSearchParams({ side, query: game.query() })}`);
    show();
    replyIfDue();
  } catch (failure) {
    if (request !== requests) return;
    isWaiting = false;
    showSide();
    if (failure instanceof Refusal) {
      if (game) replyIfDue();
      else await goTo(newGameOn(CLASSIC));
      say("problem", `That cannot be played: ${failure.message}.`);
    } else {
      retry = () => goTo(query, newSide);
      byId("outage").hidden = false;
    }
  }
}

function replyIfDue() {
  if (!game.now.turn || game.now.turn === side) return;
  const request = requests;
  const isPassing = game.moves.length > 0 && game.playerOf(game.moves.length - 1) !== side;
  setTimeout(() => request === requests && play(game.best), isPassing ? PASSING_PAUSE_MS : SOLVER_PAUSE_MS);
}

function play(node) {
  goTo(game.query([...game.moves, node]));
}

function choose(node) {
  if (isWaiting || game.now.turn !== side) return;
  say("problem", "");
  if (game.legal.includes(node)) play(node);
  else say("note", `You cannot take ${board.labelOf(node)}. Choose a node with a dashed border.`);
}

function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text && id !== "note";
}

function show(hint) {
  const { turn, red, blue } = game.now;
  const outlook = game.outlook(side);
  board.show(game, turn === side ? game.legal : [], hint);
  const ending = ["The solver wins", "A draw", "You win"][outlook + 1];
  const score = `${Math.max(red, blue)} to ${Math.min(red, blue)}`;
  say("turn", turn ? `${turn === side ? "Your" : "The solver's"} turn (${turn})` : `${ending}, ${score}`);
  say("note", hint === undefined ? describeTurn() : `Hint: ${board.labelOf(hint)} is a best move.`);
  say("forecast-text", turn ? `With best play from here: ${ending.toLowerCase()}` : "Final score");
  for (const [player, nodes] of Object.entries({ red, blue })) {
    say(`${player}-score`, `${player} ${nodes}`);
    byId(`${player}-score`).style.flexGrow = nodes;
  }
  say("blunder", describeBlunder());
  byId("hint").ariaDisabled = String(turn !== side);
  byId("undo").ariaDisabled = String(game.lastMoveOf(side) < 0);
  showSide();
}

function showSide() {
  document.querySelector(`[name=side][value=${side}]`).checked = true;
}

function describeTurn() {
  const { turn } = game.now;
  const last = game.moves.length - 1;
  if (!turn) return "Every node is coloured.";
  const passed = last >= 0 && game.playerOf(last) === turn;
  if (turn !== side) return passed ? "You have no free neighbour left, so you pass." : "";
  const task = last < 1 ? "Pick any free node to start from." : "Take a free neighbour of your nodes.";
  if (last < 0) return task;
  return `${passed ? "The solver has no move left." : `The solver took ${board.labelOf(game.moves[last])}.`} ${task}`;
}

function describeBlunder() {
  const move = game.lastBlunderOf(side);
  if (move < 0) return "";
  const lost = game.outlook(side, move) > 0 ? "win" : "draw";
  return `Taking ${board.labelOf(game.moves[move])} in move ${move + 1} threw the ${lost} away. Undo to try again.`;
}

function openLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  goTo(link.get("query") ?? newGameOn(CLASSIC), link.get("side") === "blue" ? "blue" : "red");
}

/** A button that cannot be used stays focusable, so that the keyboard does not lose its place. */
function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    say("problem", "");
    if (game && byId(id).ariaDisabled !== "true") action();
  });
}

function onSubmit(id, query) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    say("problem", "");
    goTo(query());
  });
}

onClick("hint", () => show(game.best));
onClick("undo", () => goTo(game.query(game.moves.slice(0, game.lastMoveOf(side)))));
onClick("restart", () => goTo(game.query([])));
// In the puzzle's own example red opens badly, at 3, which gives blue a win to find.
onClick("classic", () => goTo(side === "blue" ? `root = ${CLASSIC}, x = 3` : newGameOn(CLASSIC)));
onClick("share", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    say("note", "The link to this position is copied.");
  } catch {
    // Browsers offer the clipboard only on localhost and over HTTPS.
    say("note", "The address of this page is the link to this position. Copy it from the address bar.");
  }
});
onSubmit("random", () => newGameOn(randomTree(byId("size").valueAsNumber)));
onSubmit("paste", () => pastedQuery(byId("query").value));
for (const choice of document.getElementsByName("side")) {
  choice.addEventListener("change", () => goTo(game?.query() ?? newGameOn(CLASSIC), choice.value));
}
byId("retry").addEventListener("click", () => retry());
window.addEventListener("hashchange", openLink);
openLink();

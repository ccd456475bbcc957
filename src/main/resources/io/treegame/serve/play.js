// Runs the page. Every control asks for the next match through advance(), and show() draws the whole
// page from that match.

import { Board } from "./board.js";
import { Match } from "./match.js";
import { describe } from "./messages.js";
import { Refusal } from "./position.js";
import { labelOf, randomTree } from "./trees.js";

const SOLVER_PAUSE_MS = 450;
/** The pause between the solver's moves while the player has to pass. */
const PASSING_PAUSE_MS = 120;
const RETRY_PAUSE_MS = 1000;

const byId = (id) => document.getElementById(id);
const board = new Board(byId("board"), choose);

let match;

/** The side to take in the next game. Before the first match has loaded, that is red. */
const currentSide = () => match?.side ?? "red";

/** The step that is waiting for the server. A later one replaces it, and its reply is then dropped. */
let pending;
let timer;

/**
 * Moves on to the match that a step returns. While the server is away, it repeats the step.
 *
 * @param isNewGame whether to keep the present match in the browser's history, for Back
 * @param isSolvers whether the solver takes this step, and not the player
 */
async function advance(step, { isNewGame = false, isSolvers = false } = {}) {
  clearTimeout(timer);
  pending = step;
  const { next, failure } = await attempt(step);
  if (pending !== step) return;
  const isOutage = failure !== undefined && !(failure instanceof Refusal);
  const outageBegins = isOutage && byId("outage").hidden;
  byId("outage").hidden = !isOutage;
  if (isOutage) {
    if (outageBegins) reveal("game");
    timer = setTimeout(() => advance(step, { isNewGame, isSolvers }), RETRY_PAUSE_MS);
    return;
  }
  pending = undefined;
  if (failure) {
    await refuse(failure.message);
    return;
  }
  match = next;
  const address = `#${match.link()}`;
  history[isNewGame && address !== location.hash ? "pushState" : "replaceState"](null, "", address);
  if (!isSolvers) say("problem", "");
  show();
  // A long run of the solver's moves must not drag the page away from someone who is setting up.
  if (!isSolvers || !match.isSolversTurn) reveal("game");
  letSolverMove();
}

async function attempt(step) {
  try {
    return { next: await step() };
  } catch (failure) {
    return { failure };
  }
}

/** Goes on with the present match, or with the classic example if a bad link has left none. */
async function refuse(reason) {
  await advance(() => match ?? Match.classic(currentSide()));
  say("problem", `That cannot be played: ${reason}.`);
  reveal("problem");
}

function letSolverMove() {
  if (!match.isSolversTurn || match.isPaused) return;
  const { position, side } = match;
  const playerHasPassed = position.moves.length > 0 && position.playerOf(position.moves.length - 1) !== side;
  timer = setTimeout(playForSolver, playerHasPassed ? PASSING_PAUSE_MS : SOLVER_PAUSE_MS);
}

function playForSolver() {
  advance(() => match.play(match.position.best), { isSolvers: true });
}

function choose(node) {
  if (pending || !match.isPlayersTurn) return;
  if (match.position.legal.includes(node)) advance(() => match.play(node));
  else remark(`You cannot take ${nameOf(node)}. Choose a node with a dashed border.`);
}

/** Draws the match. A remark and a hint last until the next time. */
function show({ note, hint } = {}) {
  const { position, side } = match;
  for (const [id, text] of Object.entries(describe(match))) say(id, text);
  if (note) say("note", note);
  for (const player of ["red", "blue"]) byId(`${player}-score`).style.flexGrow = position.now[player];
  byId("resume").hidden = !match.isPaused;
  byId("hint").ariaDisabled = String(!match.isPlayersTurn);
  byId("undo").ariaDisabled = String(position.lastMoveOf(side) < 0);
  document.querySelector(`[name=side][value=${side}]`).checked = true;
  // The board comes last, because it gets the room that the texts leave.
  board.show(position, match.isPlayersTurn ? position.legal : [], hint);
}

function remark(note, hint) {
  show({ note, hint });
  reveal("game");
}

function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** The game is never higher than the screen, so this shows its messages, board and buttons at once. */
function reveal(id) {
  byId(id).scrollIntoView({ block: "nearest" });
}

function nameOf(node) {
  return labelOf(match.position.root[node]);
}

function startGame(step) {
  advance(step, { isNewGame: true });
}

/** A button that cannot be used stays focusable, so that the keyboard does not lose its place. */
function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    if (match && byId(id).ariaDisabled !== "true") action();
  });
}

function onSubmit(id, readText) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = readText();
    startGame(() => Match.from(text, currentSide()));
  });
}

function openLink() {
  const link = location.hash.slice(1);
  advance(() => Match.open(link));
}

onClick("hint", () => remark(`Hint: ${nameOf(match.position.best)} is a best move.`, match.position.best));
onClick("undo", () => advance(() => match.undo()));
onClick("resume", () => {
  // This button is about to go, and would take the keyboard's place with it.
  byId("hint").focus();
  playForSolver();
});
onClick("restart", () => startGame(() => match.restart()));
onClick("classic", () => startGame(() => Match.classic(currentSide())));
onClick("share", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    remark("The link to this position is copied.");
  } catch {
    // Browsers offer the clipboard only on localhost and over HTTPS.
    remark("The address of this page is the link to this position. Copy it from the address bar.");
  }
});
onSubmit("random", () => randomTree(byId("size").valueAsNumber));
onSubmit("paste", () => byId("query").value);
for (const choice of document.getElementsByName("side")) {
  choice.addEventListener("change", () => startGame(() => match?.withSide(choice.value) ?? Match.classic(choice.value)));
}
window.addEventListener("hashchange", openLink);
openLink();

// The page of `boardlab play`. It holds the game as a start and a list of moves, which the address
// mirrors, and asks the server (api.h) for all that takes rules.
"use strict";

const byId = (id) => document.getElementById(id);
const board = new Board(byId("board"), pick);
const seats = [byId("player0"), byId("player1")];

let lobby;
let game; // {game, fen, moves}, as requests name it
let state; // the server's account of it
let path = []; // the squares picked so far for a person's move
let flipped = false;
let paused = false;
let thinking = false;
let loading = false;
let seed = 0;
let epoch = 0; // an answer asked for in an earlier epoch is out of date

async function call(name, fields = {}) {
  const body = new URLSearchParams(fields);
  const response = await fetch(`api/${name}`, { method: "POST", body }).catch(() => {
    throw new Error("The server does not answer. Is boardlab play still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const engineOf = (side) => seats[side].value;
const isPersonsTurn = () => state.result === null && !engineOf(state.side);

// Drops whatever is under way, and returns the new epoch once the server has been told.
async function interrupt() {
  const mine = ++epoch;
  if (thinking) {
    thinking = false;
    await call("hurry").catch(() => {});
  }
  return mine;
}

// Goes to the game that `changes` make of this one. If the server refuses, this one goes on.
async function load(changes) {
  const wanted = { ...game, ...changes };
  loading = true;
  const mine = await interrupt();
  let answer = null;
  let fault = "";
  try {
    answer = await call("state", wanted);
  } catch (error) {
    fault = error.message;
  }
  if (mine !== epoch) return false;
  loading = false;
  byId("error").textContent = fault;
  if (answer) accept(wanted, answer);
  if (state) proceed();
  return answer !== null;
}

function accept(wanted, answer) {
  if (wanted.game !== game?.game) offerEngines(wanted.game);
  if (wanted.game !== game?.game || wanted.moves === "") {
    showThought(null);
    seed = Math.floor(Math.random() * 2 ** 31);
    flipped = engineOf(answer.board.bottom) !== "" && engineOf(1 - answer.board.bottom) === "";
  }
  state = answer;
  game = { ...wanted, moves: state.moves.join(" ") };
  byId("fen").value = state.fen;
}

function offerEngines(name) {
  const { engines } = lobby.games.find((offer) => offer.name === name);
  const address = new URLSearchParams(location.hash.slice(1));
  seats.forEach((seat, side) => {
    const wanted = game ? seat.value : address.get(`player${side}`) ?? (side ? engines[0] : "");
    seat.replaceChildren(new Option("You", ""), ...engines.map((engine) => new Option(engine, engine)));
    seat.value = wanted === "" || engines.includes(wanted) ? wanted : engines[0];
  });
}

function proceed() {
  path = [];
  if (state.result === null && engineOf(state.side) && !paused) think();
  draw();
}

async function think() {
  const mine = epoch;
  const [side, engine] = [state.side, engineOf(state.side)];
  const limits = { seconds: byId("seconds").value, depth: byId("depth").value };
  // Two quick engines would otherwise play faster than the eye can follow.
  const pace = new Promise((resolve) => setTimeout(resolve, Math.min(300, 1000 * limits.seconds)));
  const who = `${engine} as ${state.board.sides[side]}`;
  const watch = setInterval(async () => {
    const thought = await call("progress").catch(() => ({}));
    if (thought.line && thinking && mine === epoch) showThought({ ...thought, who });
  }, 250);
  thinking = true;
  try {
    const thought = await call("search", { ...game, ...limits, engine, seed });
    await pace;
    if (mine !== epoch) return;
    thinking = false;
    showThought({ ...thought, who });
    play(thought.line[0]);
  } catch (error) {
    if (mine !== epoch) return;
    [thinking, paused] = [false, true];
    byId("error").textContent = error.message;
    draw();
  } finally {
    clearInterval(watch);
  }
}

function play(move) {
  return load({ moves: `${game.moves} ${move}` });
}

function showThought(thought) {
  let score = "–";
  if (thought?.ends_in !== undefined)
    score = `${thought.score > 0 ? "wins" : "loses"} in ${thought.ends_in}`;
  else if (thought?.score !== undefined)
    score = (thought.score > 0 ? "+" : "") + (thought.score / 100).toFixed(2);
  byId("thinker").textContent = thought?.who ?? "Engine";
  byId("score").textContent = score;
  byId("reached").textContent = thought?.depth || "–";
  byId("nodes").textContent = thought?.nodes.toLocaleString("en") ?? "–";
  byId("line").textContent = thought?.line.join(" ").replaceAll("-", "\u2011") ?? "–";
}

// The routes of legal moves that begin with `squares`.
function routesFrom(squares) {
  if (!isPersonsTurn()) return [];
  return state.legal
    .flatMap((move) => move.routes.map((route) => ({ ...route, text: move.text })))
    .filter((route) => squares.every((square, i) => route.path[i] === square));
}

const onlyMove = (routes) =>
  routes.length > 0 && routes.every((route) => route.text === routes[0].text) ? routes[0].text : null;

const movesPieces = () => ["chequered", "plain"].includes(state.board.style);

// A move is made as soon as the squares picked leave only one. Its last square may be picked at
// once if no other move of the piece ends there.
function pick(square) {
  if (loading) return;
  if (!movesPieces()) {
    const column = (index) => state.board.squares[index]?.[0];
    const fits = (to) => (state.board.style === "dropped" ? column(to) === column(square) : to === square);
    const move = onlyMove(routesFrom([]).filter((route) => fits(route.path[0])));
    if (move) play(move);
    return;
  }
  const onward = routesFrom([...path, square]);
  const ending = routesFrom(path).filter((route) => route.path.at(-1) === square);
  const move = path.length > 0 && onlyMove(onward.length > 0 ? onward : ending);
  if (move) {
    play(move);
    return;
  }
  if (onward.length > 0) path.push(square);
  else path = square !== path[0] && routesFrom([square]).length > 0 ? [square] : [];
  draw();
}

function drawBoard() {
  const routes = routesFrom(path);
  const next = routes.map((route) => route.path[path.length]);
  const pieces = [...state.pieces];
  let marks = { ...marksOfMove(state.last), [movesPieces() ? "movable" : "target"]: next };
  if (path.length > 0) {
    pieces[path[0]] = ".";
    pieces[path.at(-1)] = state.pieces[path[0]];
    marks = { chosen: path, target: next, taken: routes[0].victims.slice(0, path.length - 1) };
  }
  board.layOut(state.board, flipped);
  board.show(pieces, marks);
}

function statusText() {
  const mover = state.board.sides[state.side];
  if (state.result !== null) return describeEnd(state.board.sides, state.result, state.reason);
  if (isPersonsTurn()) return `${mover} to move`;
  return paused ? `Paused, with ${mover} to move` : `${engineOf(state.side)} is thinking for ${mover}…`;
}

const passes = () => routesFrom([]).filter((route) => route.path.length === 0);

function draw() {
  drawBoard();
  listMoves(byId("moves"), state.moves, state.start_side, state.moves.length);
  byId("status").textContent = statusText();
  byId("game").value = game.game;
  state.board.sides.forEach((name, side) => (byId(`side${side}`).textContent = name));
  byId("undo").disabled = state.moves.length === 0;
  byId("hurry").disabled = !thinking;
  byId("pause").textContent = paused ? "Resume" : "Pause";
  byId("pass").hidden = passes().length === 0;
  const address = new URLSearchParams({ ...game, player0: engineOf(0), player1: engineOf(1) });
  history.replaceState(null, "", `#${address}`);
}

// Takes back moves until it is a person's turn. Between two engines it takes back one, and pauses.
function undo() {
  const last = 1 - state.side;
  const plies = engineOf(last) && !engineOf(state.side) ? 2 : 1;
  paused ||= Boolean(engineOf(0) && engineOf(1));
  showThought(null);
  load({ moves: state.moves.slice(0, -plies).join(" ") });
}

async function download() {
  try {
    const names = { first: engineOf(0) || "Human", second: engineOf(1) || "Human" };
    const { pdn } = await call("pdn", { ...game, ...names });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([pdn], { type: "text/plain" }));
    link.download = `${game.game}.pdn`;
    link.click();
    URL.revokeObjectURL(link.href);
  } catch (error) {
    byId("error").textContent = error.message;
  }
}

async function playTyped() {
  if (!isPersonsTurn()) byId("error").textContent = "It is not your turn.";
  else if (!loading && (await play(byId("move").value.replaceAll(" ", "")))) byId("move").value = "";
}

function listen() {
  const on = (id, type, act) =>
    byId(id).addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      act(event);
    });
  const restart = (changes) => {
    paused = false;
    load({ fen: "", moves: "", ...changes });
  };
  on("game", "change", () => restart({ game: byId("game").value }));
  on("new", "click", () => restart({}));
  on("setup", "submit", () => restart({ fen: byId("fen").value }));
  on("player0", "change", () => load({}));
  on("player1", "change", () => load({}));
  on("undo", "click", undo);
  on("flip", "click", () => {
    flipped = !flipped;
    draw();
  });
  on("pause", "click", () => {
    paused = !paused;
    load({});
  });
  on("hurry", "click", () => call("hurry").catch(() => {}));
  on("pass", "click", () => play(passes()[0].text));
  on("typed", "submit", playTyped);
  on("pdn", "click", download);
  addEventListener("pagehide", () => thinking && navigator.sendBeacon("api/hurry"));
  on("board", "keydown", (event) => {
    if (event.key !== "Escape") return;
    path = [];
    draw();
  });
}

async function start() {
  lobby = await call("lobby");
  for (const { name } of lobby.games) byId("game").add(new Option(name, name));
  byId("seconds").max = lobby.max_seconds;
  listen();
  const fresh = { game: lobby.games[0].name, fen: "", moves: "" };
  const address = new URLSearchParams(location.hash.slice(1));
  const kept = Object.keys(fresh).map((key) => [key, address.get(key) ?? fresh[key]]);
  if (await load(Object.fromEntries(kept))) return;
  const fault = byId("error").textContent;
  await load(fresh);
  byId("error").textContent = fault;
}

start().catch((error) => (byId("error").textContent = error.message));

/**
 * The classic game of SWAP! on boardgame.io, with nothing that the framework lets one leave out.
 * It takes a port, and libpq's parameters as JSON unless the matches are to stay in memory.
 */

const { PostgresStore } = require("bgio-postgres");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const COLORS = ["red", "green", "blue", "purple"];
const HAND_SIZE = 10;

const copies = (count, card) => Array.from({ length: count }, () => card);
const deck = () => [
  ...copies(16, "swap"),
  ...COLORS.flatMap((color) => [
    ...copies(12, color),
    ...copies(4, `${color}-slap`),
    ...copies(4, `${color}-switch`),
    ...copies(2, `${color}-super`),
  ]),
];
const fits = (game, card) => card === "swap" || card.startsWith(game.color);

function* waysToPlay(game, card) {
  const play = { type: "play", card };
  const kind = game.hands[game.turn].length > 1 ? card.split("-").pop() : "last";
  if (kind === "swap") {
    for (const target of game.hands.keys())
      if (target !== game.turn) for (const color of COLORS) yield { ...play, target, color };
  } else if (kind === "switch") {
    for (const color of COLORS) if (color !== game.color) yield { ...play, color };
  } else if (kind === "super") {
    for (const direction of ["left", "right"]) yield { ...play, direction };
  } else yield play;
}

function legalActions(game, seat) {
  if (game.phase === "slap") return seat !== game.turn && game.times[seat] === null ? [{ type: "slap" }] : [];
  if (game.phase !== "turn" || seat !== game.turn) return [];
  const fitting = new Set(game.hands[seat].filter((card) => fits(game, card)));
  return fitting.size ? [...fitting].flatMap((card) => [...waysToPlay(game, card)]) : [{ type: "draw" }];
}

function passTurn(game) {
  if (game.hands[game.turn].length === 0) game.phase = "over";
  else Object.assign(game, { phase: "turn", turn: (game.turn + 1) % game.hands.length });
}

const ACTIONS = {
  draw(game, _action, random) {
    game.version += 1;
    if (game.stock.length === 0) game.stock = random.Shuffle(game.played.splice(1));
    const drawn = game.stock.splice(0, 1);
    game.hands[game.turn].push(...drawn);
    if (!drawn.some((card) => fits(game, card))) passTurn(game);
  },
  play(game, { card, color = card.split("-")[0], target, direction }) {
    const { hands, turn } = game;
    game.version += 1;
    game.played.unshift(...hands[turn].splice(hands[turn].indexOf(card), 1));
    game.color = color;
    if (target !== undefined) [hands[turn], hands[target]] = [hands[target], hands[turn]];
    if (direction)
      game.hands = hands.map((_, seat) => hands.at((seat + (direction === "left" ? -1 : 1)) % hands.length));
    if (card.endsWith("-slap") && hands[turn].length > 0)
      Object.assign(game, { phase: "slap", times: copies(hands.length, null) });
    else passTurn(game);
  },
  slap(game, { ms, seat }, random) {
    game.times[seat] = ms;
    if (game.times.filter((time) => time === null).length > 1) return;
    const giver = game.hands[game.turn];
    game.version += 1;
    game.hands[game.times.indexOf(Math.max(...game.times))].push(
      ...giver.splice(random.Die(giver.length) - 1, 1),
    );
    passTurn(game);
  },
};

function move({ G: game, playerID, random }, action) {
  const seat = Number(playerID);
  const isLegal = legalActions(game, seat).some((legal) =>
    Object.entries(legal).every(([name, value]) => action[name] === value),
  );
  return isLegal ? ACTIONS[action.type](game, { ...action, seat }, random) : INVALID_MOVE;
}

function setup({ ctx, random }) {
  const stock = random.Shuffle(deck());
  const hands = copies(ctx.numPlayers).map(() => stock.splice(0, HAND_SIZE));
  const played = stock.splice(
    stock.findIndex((card) => card !== "swap"),
    1,
  );
  return {
    hands,
    stock,
    played,
    color: played[0].split("-")[0],
    phase: "turn",
    turn: 0,
    times: [],
    version: 0,
  };
}

function playerView({ G: game, playerID }) {
  const { version, phase, turn, color, hands, played, stock } = game;
  const you = Number(playerID);
  const seen = {
    version,
    phase,
    turn,
    color,
    you,
    top: played[0],
    draw_pile: stock.length,
    hand: hands[you],
  };
  return { ...seen, seats: hands.map(({ length }) => ({ cards: length })), legal: legalActions(game, you) };
}

const [port, database] = process.argv.slice(2);
const swap = {
  name: "swap",
  setup,
  playerView,
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { act: { move, client: false, ignoreStaleStateID: true } },
};
const { dbname, user, ...address } = JSON.parse(database ?? "{}");
const db = database && new PostgresStore({ ...address, database: dbname, username: user, logging: false });
Server({ games: [swap], db, origins: [] }).run({ port: { host: "127.0.0.1", port: Number(port) } });

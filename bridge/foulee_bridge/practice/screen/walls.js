/** Draws the walls of the scene being viewed, and the handles of its doors. */
import { CONST } from "../api/config.js";
import { canvas, game, ui } from "../api/session.js";
import { byId, svg } from "../common/dom.js";
import { say } from "./text.js";

const { CLOSED, OPEN, LOCKED } = CONST.WALL_DOOR_STATES;
const STATES = { [CLOSED]: "shut", [OPEN]: "open", [LOCKED]: "locked" };
/** On a handle whose radius is 10. */
const SIGNS = {
  shut: "M-3.5-5h7v10h-7zM1 0h1",
  open: "M-3.5 5v-10h7v10M-3.5-5l4 2.5v9l-4-1.5",
  locked: "M-4-1h8v6h-8zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2",
};

/**
 * A click opens or shuts a door, and a GM's right click locks or unlocks a shut one.
 * @param {Data} wall @param {PointerEvent} event
 */
function useDoor(wall, event) {
  event.stopPropagation();
  if (event.button !== 0) {
    if (game.user.isGM && wall.ds !== OPEN) wall.update({ ds: wall.ds === LOCKED ? CLOSED : LOCKED });
  } else if (game.paused && !game.user.isGM) ui.notifications.warn(say("pausedWarning"));
  else if (wall.ds === LOCKED) ui.notifications.warn(say("door.locked"));
  else wall.update({ ds: wall.ds === OPEN ? CLOSED : OPEN });
}

/** @param {Data} wall @param {Point} middle A player cannot see that a door is locked. */
function drawHandle(wall, { x, y }) {
  const state = /** @type {keyof SIGNS} */ (STATES[wall.ds === LOCKED && !game.user.isGM ? CLOSED : wall.ds]);
  const handle = svg(
    "g",
    { class: "handle", "data-state": state, transform: `translate(${x} ${y}) scale(${canvas.grid.size / 22})` },
    svg("title", {}, say(`door.${state}`)),
    svg("circle", { r: 10 }),
    svg("path", { d: SIGNS[state] }),
  );
  handle.addEventListener("pointerdown", (event) => useDoor(wall, event));
  return handle;
}

/** @param {Data} wall @param {Point} middle Points the way in which a one-way wall lets tokens through. */
function drawArrow({ c: [x1, y1, x2, y2], dir }, { x, y }) {
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI + (dir === CONST.WALL_DIRECTIONS.LEFT ? 180 : 0);
  const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${canvas.grid.size / 10})`;
  return svg("path", { class: "arrow", d: "M-5 0h10l-5 6z", transform });
}

/** @param {Data} wall To a player, a secret door is a wall. */
function drawWall(wall) {
  const [x1, y1, x2, y2] = wall.c;
  const middle = { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
  const isSecret = wall.door === CONST.WALL_DOOR_TYPES.SECRET;
  const isDoor = wall.door && (game.user.isGM || !isSecret);
  const kinds = { wall: true, door: isDoor, secret: isDoor && isSecret, open: wall.isOpen, passable: !wall.move };
  const classes = Object.entries(kinds).flatMap(([kind, is]) => (is ? [kind] : []));
  return svg(
    "g",
    { id: `wall-${wall.id}`, class: classes.join(" ") },
    svg("line", { x1, y1, x2, y2 }),
    wall.dir ? drawArrow(wall, middle) : "",
    isDoor ? drawHandle(wall, middle) : "",
  );
}

/** @param {Data} wall */
const isPlain = ({ door, dir, move }) => move && !door && !dir;

/** The plain walls are one path, since the page goes over every element whenever a token moves. */
export function drawWalls() {
  /** @type {Data[]} Doors come last, so that no wall lies over a handle. */
  const walls = canvas.scene.walls.contents.toSorted((/** @type {Data} */ a, /** @type {Data} */ b) => a.door - b.door);
  const path = svg("path", { class: "wall", d: walls.filter(isPlain).map(({ c }) => `M${c}`).join("") });
  byId("walls").replaceChildren(path, ...walls.filter((wall) => !isPlain(wall)).map(drawWall));
}

/** @param {Data} wall */
export function redrawWall(wall) {
  if (!wall.parent.isView) return;
  const drawing = document.getElementById(`wall-${wall.id}`);
  if (drawing) drawing.replaceWith(drawWall(wall));
  else drawWalls();
}

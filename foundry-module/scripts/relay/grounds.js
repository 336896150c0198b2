/** Tells the core the ground of each scene in play: all of it once, and then what changes. */
import { isTracked } from "../drags/facts.js";
import { isInPlay, startedCombats, tokenOf, tokensIn } from "../foundry/documents.js";
import { codeOf, notify, words } from "../foundry/text.js";
import { standing } from "../measure/path.js";
import { sceneFacts, wallFacts } from "../terrain/facts.js";
import { engine, post } from "./engine.js";

/** So many walls fit in one request. */
const WALLS_AT_ONCE = 4000;

/** @type {Set<string>} The scenes that the GM was told are too large. */
const warned = new Set();

export class Grounds {
  /** @type {Map<string, {facts: string, bystanders: string}>} By scene: what the core was last told, as JSON. */
  #told = new Map();
  /** @type {Map<string, Record<string, ReturnType<typeof wallFacts>>>} By scene: the walls that have changed since. */
  #changed = new Map();

  /** @param {(string | null)[]} viewed The ids of the scenes that someone is looking at. */
  sync(viewed) {
    const clocked = [...engine.mirror.clocks.values()].flatMap(({ tokens }) => tokens.map(tokenOf));
    const played = new Set([...clocked, ...startedCombats().flatMap(tokensIn)].map((token) => token?.parent));
    // A way may lead through a scene that the quarry has already left.
    const isKept = (/** @type {string} */ id) => viewed.includes(id) || (this.#told.has(id) && engine.mirror.chases.size > 0);
    const scenes = game.scenes.filter(isInPlay).filter((scene) => played.has(scene) || scene.active || isKept(scene.id));
    for (const id of this.#told.keys()) {
      if (scenes.some((scene) => scene.id === id)) continue;
      this.#told.delete(id);
      post("ground", { scene: id });
    }
    for (const scene of scenes) this.#describe(scene);
  }

  /** @param {Scene} scene */
  #describe(scene) {
    const [facts, told] = [sceneFacts(scene), this.#told.get(`${scene.id}`)];
    // A token that stepped aside for a hidden one would give it away.
    const bystanders = scene.tokens.filter((token) => !token.hidden && !isTracked(token)).map(roomOf);
    const now = { facts: JSON.stringify(facts), bystanders: JSON.stringify(bystanders) };
    this.#told.set(`${scene.id}`, now);
    if (now.facts !== told?.facts) {
      const walls = facts ? scene.walls.map((wall) => [wall.id, wallFacts(wall)]).filter(([, wall]) => wall) : [];
      this.#send(scene, walls, facts ? { facts, bystanders, count: walls.length } : {}).then(
        (answer) => answer === "taken" && warned.delete(`${scene.id}`),
      );
    } else if (facts && now.bystanders !== told.bystanders) this.#send(scene, [], { bystanders });
  }

  /** @param {WallDocument} wall @param {boolean} isGone Walls that are drawn together are sent together. */
  noteWall(wall, isGone) {
    const scene = wall.parent;
    if (!scene?.id || !this.#told.has(scene.id)) return;
    const { id } = scene;
    if (!this.#changed.has(id)) {
      this.#changed.set(id, {});
      queueMicrotask(() => {
        this.#sendChanges(scene, this.#changed.get(id) ?? {});
        this.#changed.delete(id);
      });
    }
    Object.assign(this.#changed.get(id) ?? {}, { [`${wall.id}`]: isGone ? null : wallFacts(wall) });
  }

  /**
   * The core keeps nothing of a scene that it has refused, and these changes may have made that scene fit.
   * @param {Scene} scene
   * @param {Record<string, ReturnType<typeof wallFacts>>} changes
   */
  async #sendChanges(scene, changes) {
    const isUnknown = (await this.#send(scene, Object.entries(changes), {})) === "stale";
    // Doors are worked in play, which must not wait for a vast scene to be refused again.
    const areDoors = Object.entries(changes).every(([id, facts]) => facts && scene.walls.get(id)?.door);
    if (isUnknown && !areDoors && this.#told.delete(`${scene.id}`)) this.#describe(scene);
  }

  /**
   * @param {Scene} scene
   * @param {any[][]} walls Entries by id.
   * @param {object} first Goes with the first of them.
   * @returns {Promise<string>} "taken", or the code of the first refusal.
   */
  async #send(scene, walls, first) {
    const requests = [];
    for (let start = 0; start === 0 || start < walls.length; start += WALLS_AT_ONCE) {
      const part = Object.fromEntries(walls.slice(start, start + WALLS_AT_ONCE));
      requests.push(engine.request("ground", { scene: scene.id, walls: part, ...(start ? {} : first) }));
    }
    try {
      await Promise.all(requests);
      return "taken";
    } catch (error) {
      if (!["offline", "stale"].includes(codeOf(error))) giveUp(scene, error);
      return codeOf(error);
    }
  }
}

/** @param {Scene} scene @param {any} error Half a ground would send runners into walls, so the core keeps none. */
function giveUp(scene, error) {
  post("ground", { scene: scene.id });
  if (warned.has(`${scene.id}`)) return;
  warned.add(`${scene.id}`);
  notify("warn", words.t("chase.noGround", { name: scene.name, why: words.error(error) }));
}

/** @param {TokenDocument} token Its centre, elevation and Level, and then its size. */
function roomOf(token) {
  const [at, { width, height }] = [standing(token), token.getSize(token._source)];
  const { x, y } = token.getCenterPoint(at);
  return [x, y, at.elevation, at.level ?? null, width, height];
}

/** What a scene adds to a move: its scale, its terrain and its water. */

import { addSceneControl } from "../foundry/buttons.js";
import { openWindow, registerMenu } from "../foundry/window.js";
import { registerBehavior } from "./behavior.js";
import { sceneForm } from "./scene-form.js";
import { GROUND_HOOKS, surveys } from "./terrain.js";

export { metresPerUnit } from "./scale.js";
export { groundAlong } from "./terrain.js";

const LOOK = { id: "foulee-ground", title: "FOULEE.ground.title", icon: "fa-solid fa-mountain" };

/** @type {Set<string>} */
const asked = new Set();

/** @param {Scene | null | undefined} scene */
const openGround = (scene) =>
  openWindow({ ...LOOK, id: `${LOOK.id}-${scene?.id}` }, (frame) => sceneForm(scene, frame));

/** Call in `init`. */
export function registerGround() {
  registerBehavior();
  for (const hook of GROUND_HOOKS) Hooks.on(hook, () => surveys.clear());
  registerMenu("ground", LOOK, (frame) => sceneForm(canvas.scene, frame));
  const face = { name: "fouleeGround", title: LOOK.title, icon: "mountain" };
  addSceneControl(face, () => openGround(canvas.scene));
}

/**
 * Asks the GM what the scene's unit is worth, once.
 * @param {Scene} scene
 */
export function askForScale(scene) {
  const what = `${scene.id} ${scene.grid.units}`;
  if (!game.user.isGM || asked.has(what)) return;
  asked.add(what);
  openGround(scene);
}

/** What the host does unasked as the table changes: takes spent points off sheets, applies consequences. */
import { cast } from "../cards/dice.js";
import { spendPoints } from "../sheets/index.js";
import { tokenOf } from "../foundry/documents.js";
import { bridge, post } from "./bridge.js";

/** @import { Prompt } from "../../client/protocol.js" */

/**
 * @param {Prompt} prompt
 * @param {boolean} isRolled Points are spent when the dice are thrown, and not when they are promised.
 */
function costOf({ prepared, thrown }, isRolled) {
  if (!thrown && !isRolled) return { character: 0, fate: 0 };
  return { character: prepared.points + (thrown?.boosts ?? 0), fate: Number(prepared.fate) };
}

export class Upkeep {
  #prompts = new Map(bridge.mirror.prompts);
  /** @type {Set<string>} */
  #answering = new Set();

  run() {
    this.#chargePoints();
    this.#applyConsequences();
  }

  #chargePoints() {
    const { prompts } = bridge.mirror;
    for (const before of this.#prompts.values()) {
      const roll = bridge.mirror.rollOf(before);
      const after = prompts.get(before.id) ?? roll?.prompt;
      const token = tokenOf(before.token);
      if (!after || !token) continue;
      const [paid, due] = [
        costOf(before, false),
        costOf(after, roll?.forced === null || roll?.forced === "total"),
      ];
      const owed = { character: due.character - paid.character, fate: due.fate - paid.fate };
      if (owed.character > 0 || owed.fate > 0) spendPoints(token, owed).catch(console.error);
    }
    this.#prompts = new Map(prompts);
  }

  #applyConsequences() {
    if (!bridge.mirror.settings?.apply_consequences) return;
    for (const { id, consequence, dice } of bridge.mirror.notices.values()) {
      if (!consequence || this.#answering.has(id)) continue;
      this.#answering.add(id);
      cast(dice).then(({ roll }) =>
        post("override", { action: "answer", notice: id, choice: "apply", total: roll?.total }),
      );
    }
  }
}

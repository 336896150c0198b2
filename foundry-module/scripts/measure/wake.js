/** What a token's earlier moves leave to its next. The ledger keeps it with each drag, for undo and Back. */
import { backlog } from "../link/backlog.js";
import { link } from "../link/link.js";

/**
 * Diagonals count through one round, and a heading lasts into the next.
 * @param {{uuid: string}} token
 * @param {number | null | undefined} round
 * @returns {import("./legs.js").Wake | undefined}
 */
export function wakeOf({ uuid }, round) {
  const unsent = backlog().findLast(({ fields }) => fields.token === uuid && fields.wake);
  const { round: then, diagonals, x, y } = unsent?.fields.wake ?? link.mirror.tokens.get(uuid)?.wake ?? {};
  if (round && round === then) return { diagonals, x, y };
  return round === then + 1 ? { diagonals: 0, x, y } : undefined;
}

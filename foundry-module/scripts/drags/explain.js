/** Tells the mover why a token did not go as dragged. */
import { engineName } from "../engines/choice.js";
import { startup } from "../engines/startup.js";
import { channel } from "../link/channel.js";
import { link, onChange } from "../link/link.js";
import { tokenOf } from "../foundry/documents.js";
import { notify, say, words } from "../foundry/text.js";

/** A key that is held down repeats its refusal many times a second. */
const REPEAT_MS = 3000;
const GRACE_MS = 4000;

let isOutageShown = false;
let lastCutGroup = "";
let last = { text: "", at: 0 };

export function watchNews() {
  link.addEventListener("status", () => {
    if (link.status.state !== "open" && game.user.isGM) explainLastingOutage();
  });
  onChange(link.mirror, (update) => {
    explainReturn();
    for (const news of update?.news ?? []) {
      if (news.kind === "cut" && news.tab === channel.tab) explainCut(news);
      else if (news.kind === "blocked") explainStop(news);
      else if (news.kind === "left") tell("info", words.t("map.ride.left", { name: news.name }));
    }
  });
}

/** @param {{token: string, name: string}} stop */
function explainStop({ token, name }) {
  if (tokenOf(token)?.locked) tell("warn", say("travel.locked", { name }));
  else tell("info", say("travel.blocked", { name }));
}

/** A line that mends itself at once, or a hand-over between tabs, is not worth a notice. */
export function explainLastingOutage() {
  window.setTimeout(() => link.status.state === "open" || explainOutage(), GRACE_MS);
}

/** Once an outage. */
export function explainOutage() {
  // The built-in engine tells the GM of its own faults.
  if (isOutageShown || startup.isStarting || (game.user.isGM && engineName() !== "bridge")) return;
  isOutageShown = true;
  notify("warn", say(game.user.isGM ? "outage.gm" : "outage.player"));
}

function explainReturn() {
  if (isOutageShown) notify("info", say("outage.over"));
  isOutageShown = false;
}

/**
 * The first of a squad that is cut speaks for the rest.
 * @param {{name: string, group?: string | null, why?: string | null, allowed?: number | null, dragged: number}} cut
 */
export function explainCut({ name, group, why, allowed, dragged }) {
  if (group === lastCutGroup) return;
  lastCutGroup = group ?? "";
  const lengths = { name, allowed: words.metres(allowed ?? 0), dragged: words.metres(dragged) };
  const what = say(allowed ? "cut.some" : "cut.all", lengths);
  const reason = words.lookUp(`map.cut.${why}`) ?? words.lookUp(`module.cut.${why}`) ?? say("cut.limit");
  tell("info", words.lookUp(`map.dropped.${why}`, lengths) ?? `${what} ${reason}`);
}

/**
 * @param {TokenDocument} token
 * @param {unknown} error
 * @param {boolean} isForbidden
 */
export function explainRefusal(token, error, isForbidden) {
  const why = words.error(/** @type {Error} */ (error));
  tell("warn", say(isForbidden ? "refused.stays" : "refused.goes", { name: token.name, why }));
}

/** @type {typeof notify} */
function tell(level, text) {
  if (text === last.text && Date.now() - last.at < REPEAT_MS) return;
  last = { text, at: Date.now() };
  notify(level, text);
}

import { paragraph } from "../../client/dom.js";
import { button, group, guarded, row } from "../kit/controls.js";
import { form, totalInput } from "../kit/forms.js";
import { throwTotal } from "./dice.js";

/** @import {Notice} from "../../client/protocol.js" */
/** @import {App, View} from "../kit/app.js" */

/** @param {Notice} notice Whether it can only be dismissed. */
const isRemark = ({ choices }) => choices.length === 1;

/** @type {(app: App, notice: Notice) => HTMLElement} */
function noticeCard(app, notice) {
  const { id, dice } = notice;
  /** @type {(choice: string, fields?: object) => Promise<boolean>} */
  const answer = (choice, fields) =>
    app.send("override", { action: "answer", notice: id, choice, ...fields });
  /** @param {string} choice */
  const choose = (choice) => answer(choice, dice && choice === "apply" ? { total: throwTotal(dice) } : {});
  const inputs = [{ ...totalInput(app), placeholder: dice?.code, bare: true }];
  const answers = row(
    notice.choices.map((choice) => button(app.words.choice(notice, choice), () => choose(choice))),
    dice && form(app, { key: `notice ${id}`, inputs, onSubmit: (values) => answer("apply", values) }),
  );
  const look = isRemark(notice) ? "fc-card fc-notice fc-remark" : "fc-card fc-notice";
  return guarded(id, group(look, notice.name, id, paragraph({}, app.words.notice(notice)), answers));
}

/** @type {View} */
export const decisionCards = (app) =>
  [...app.mirror.notices.values()].map((notice) => !isRemark(notice) && noticeCard(app, notice));

/** @type {View} Newest first: they pile up over a long chase. */
export function remarkCards(app) {
  const remarks = [...app.mirror.notices.values()].filter(isRemark).reverse();
  const answers = remarks.map(({ id, choices }) => ({ action: "answer", notice: id, choice: choices[0] }));
  const label = app.t("all.dismiss", { count: remarks.length });
  const dismissAll = button(label, () => app.send("override", ...answers), { "data-key": "dismiss all" });
  const cards = remarks.map((notice) => noticeCard(app, notice));
  return [remarks.length > 1 && guarded(remarks.map(({ id }) => id).join(" "), dismissAll), ...cards];
}

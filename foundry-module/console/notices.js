import { el, paragraph } from "../client/dom.js";
import { button, numberField, row } from "./controls.js";
import { throwTotal } from "./dice.js";

/** @import {Notice} from "../client/protocol.js" */
/** @import {Desk} from "./desk.js" */

/** @param {Notice} notice Whether it can only be dismissed. */
const isRemark = ({ choices }) => choices.length === 1;

/**
 * @param {Desk} desk
 * @param {Notice} notice
 */
function noticeCard(desk, notice) {
  const { id, dice } = notice;
  /** @type {(choice: string, total?: number | null) => Promise<boolean>} */
  const answer = (choice, total) => desk.override({ action: "answer", notice: id, choice, total });
  /** @param {string} choice */
  const choose = (choice) => answer(choice, dice && choice === "apply" ? throwTotal(dice) : undefined);
  return el(
    "div",
    {
      class: isRemark(notice) ? "fc-card fc-notice fc-remark" : "fc-card fc-notice",
      role: "group",
      "aria-label": notice.name,
      "data-key": id,
      "data-guard": id,
    },
    paragraph({}, desk.words.notice(notice)),
    row(
      notice.choices.map((choice) => button(desk.words.choice(notice, choice), () => choose(choice))),
      dice &&
        numberField(desk, {
          key: `notice ${id}`,
          label: desk.t("prompt.total"),
          placeholder: dice.code,
          bare: true,
          whole: true,
          onSubmit: (total) => answer("apply", total),
        }),
    ),
  );
}

/** @param {Desk} desk */
export function decisionCards(desk) {
  const decisions = [...desk.mirror.notices.values()].filter((notice) => !isRemark(notice));
  return decisions.map((notice) => noticeCard(desk, notice));
}

/** @param {Desk} desk Newest first: they pile up over a long chase. */
export function remarkCards(desk) {
  const remarks = [...desk.mirror.notices.values()].filter(isRemark).reverse();
  const dismissAll = () =>
    desk.override(
      ...remarks.map(({ id, choices }) => ({ action: "answer", notice: id, choice: choices[0] })),
    );
  return [
    remarks.length > 1 &&
      button(desk.t("all.dismiss", { count: remarks.length }), dismissAll, {
        "data-key": "dismiss all",
        "data-guard": remarks.map(({ id }) => id).join(" "),
      }),
    ...remarks.map((notice) => noticeCard(desk, notice)),
  ];
}

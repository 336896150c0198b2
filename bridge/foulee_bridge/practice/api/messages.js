/** Chat messages. Every client holds all of them: a whisper is only hidden. */
import { OWNERSHIP } from "../common/database.js";
import { html } from "../common/dom.js";
import { CONFIG, ROLL_MODES } from "./config.js";
import { Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { Roll } from "./roll.js";
import { canvas, game, isV14 } from "./session.js";
import { withdraw } from "./strict.js";

/** @param {Data | string} entry */
const idOf = (entry) => (typeof entry === "string" ? entry : entry.id);

/**
 * An unknown mode leaves the message public.
 * @param {Data} data @param {string} mode
 */
function applyMode(data, mode) {
  if (mode === "self") data.whisper = [game.userId];
  else if (mode !== "gm" && mode !== "blind") data.whisper = [];
  else if (!data.whisper?.length) data.whisper = ChatMessage.getWhisperRecipients("GM").map(idOf);
  data.blind = mode === "blind";
  return data;
}

/** @param {string} rollMode */
const fromRollMode = (rollMode) => Object.entries(ROLL_MODES).find(([, old]) => old === rollMode)?.[0] ?? "";

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static absent = ["applyMode"];

  /** @param {Data} data @param {string} mode */
  static applyRollMode(data, mode) {
    return applyMode(data, fromRollMode(mode === "roll" ? game.settings.get("core", "rollMode") : mode));
  }

  /** @param {Data} data @param {string} mode */
  static applyMode(data, mode = game.settings.get("core", "messageMode")) {
    return applyMode(data, mode);
  }

  /** @param {string} name @returns {Data[]} */
  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase()))
      return game.users.filter((/** @type {Data} */ user) => user.isGM);
    return name === "players" ? game.users.players : [game.users.getName(name)].filter(Boolean);
  }

  /** @param {Data} who */
  static getSpeaker({ token, actor, alias } = {}) {
    if (!token && !actor) token = canvas.tokens.controlled[0];
    if (token && "document" in token) token = token.document;
    actor = token ? token.actor : (actor ?? game.user.character);
    return {
      scene: (token?.parent ?? canvas.scene)?.id ?? null,
      token: token?.id ?? null,
      actor: actor?.id ?? null,
      alias: alias ?? (token ?? actor ?? game.user).name,
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get alias() {
    return this.speaker.alias ?? this.author.name;
  }

  get isAuthor() {
    return this._source.author === game.userId;
  }

  get isRoll() {
    return this._source.rolls.length > 0;
  }

  /** Everyone sees that a whispered roll was made. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible() {
    if (!this.isRoll) return this.visible;
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  /** @param {Data} user */
  getUserLevel(user) {
    return user.id === this._source.author ? OWNERSHIP.OWNER : OWNERSHIP.OBSERVER;
  }

  prepareData() {
    /** @type {Roll[]} */
    this.rolls = this._source.rolls.map((/** @type {Data | string} */ roll) =>
      Roll.fromJSON(typeof roll === "string" ? roll : JSON.stringify(roll)),
    );
  }

  /** @param {Data} options */
  _preCreate({ rollMode, messageMode }) {
    const source = this._source;
    if (source.rolls.some((/** @type {unknown} */ roll) => roll instanceof Roll && !roll._evaluated)) {
      throw new Error("Roll objects added to ChatMessage documents must be evaluated.");
    }
    source.author = idOf(source.author ?? game.userId);
    source.whisper = source.whisper.map(idOf);
    source.timestamp = Date.now();
    if (this.isRoll) source.sound ??= CONFIG.sounds.dice;
    if (isV14 && messageMode) applyMode(source, fromRollMode(messageMode) || messageMode);
    else if (rollMode && this.isRoll) ChatMessage.applyRollMode(source, rollMode);
  }

  /** The hook fires for a "???" card too. */
  async renderHTML() {
    const open = this.isContentVisible;
    const content = html("div", { class: "message-content" });
    if (open) content.innerHTML = this.content;
    if (this.isRoll && !content.childElementCount) {
      const rolls = await Promise.all((this.rolls ?? []).map((roll) => roll.render({ isPrivate: !open })));
      content.innerHTML = rolls.join("");
    }
    const flavor = html("span", { class: "flavor-text" });
    if (open) flavor.innerHTML = this.flavor;
    else flavor.textContent = game.i18n.format("CHAT.PrivateRollContent", { user: this.author.name });
    const names = this.whisper.map((/** @type {string} */ id) => game.users.get(id)?.name).join(", ");
    const header = html(
      "header",
      { class: "message-header" },
      html("h4", { class: "message-sender" }, open ? this.alias : this.author.name),
      open && names && html("span", { class: "whisper-to" }, game.i18n.format("CHAT.To", { names })),
      flavor,
    );
    const classes = ["chat-message message flexcol", names && "whisper", this.blind && "blind"].filter(
      Boolean,
    );
    const card = html("li", { class: classes.join(" "), "data-message-id": this.id }, header, content);
    Hooks.callAll("renderChatMessageHTML", this, card, { message: this.toObject(), author: this.author });
    return card;
  }
}

if (!isV14) withdraw(ChatMessage, ["applyMode"]);

/**
 * `foundry.data.fields` and the data models built from them: enough to give defaults and refuse bad values.
 */
import { deepClone } from "../common/utils.js";
import { Strict, strict } from "./strict.js";

export class DataField {
  /** @type {unknown} */
  static blank = undefined;
  /** @type {(value: any) => unknown} */
  static cast = (value) => value;

  /** @param {Data} options */
  constructor(options = {}) {
    this.options = options;
    Object.assign(this, options);
  }

  getInitialValue() {
    const { initial = /** @type {Data} */ (this.constructor).blank } = this.options;
    return typeof initial === "function" ? initial() : deepClone(initial);
  }

  /** @param {unknown} given */
  clean(given) {
    if (given === undefined) return this.getInitialValue();
    const value = given === null ? null : /** @type {Data} */ (this.constructor).cast(given);
    const choices =
      typeof this.options.choices === "function" ? this.options.choices() : this.options.choices;
    const allowed = choices && (Array.isArray(choices) ? choices.map(String) : Object.keys(choices));
    if (allowed && value !== null && value !== "" && !allowed.includes(String(value))) {
      throw new Error(`${value} is not a valid choice.`);
    }
    return value;
  }
}

class BooleanField extends DataField {
  static blank = false;
  static cast = Boolean;
}

class NumberField extends DataField {
  static blank = null;
  static cast = Number;
}

class StringField extends DataField {
  static blank = "";
  static cast = String;
}

class ObjectField extends DataField {
  static blank = {};
}

class ArrayField extends DataField {
  /** @type {unknown[]} */
  static blank = [];

  /** @param {DataField} element @param {Data} [options] */
  constructor(element, options) {
    super(options);
    this.element = element;
  }
}

class SchemaField extends DataField {
  /** @param {Record<string, DataField>} fields @param {Data} [options] */
  constructor(fields, options) {
    super(options);
    this.fields = fields;
  }

  /** @param {any} given */
  clean(given) {
    return Object.fromEntries(
      Object.entries(this.fields).map(([key, field]) => [key, field.clean(given?.[key])]),
    );
  }
}

export const fields = strict("foundry.data.fields", {
  DataField,
  BooleanField,
  NumberField,
  StringField,
  ObjectField,
  ArrayField,
  SchemaField,
});

export class DataModel extends Strict {
  /** @type {string[]} */
  static LOCALIZATION_PREFIXES = [];

  /** @returns {Record<string, DataField>} */
  static defineSchema() {
    throw new Error(`${this.name} must define its schema.`);
  }

  static get schema() {
    return new SchemaField(this.defineSchema());
  }

  /** @param {Data} source @param {Data} context */
  constructor(source = {}, { parent = null } = {}) {
    super();
    this.parent = parent;
    this._source = new.target.schema.clean(source);
    Object.assign(this, deepClone(this._source));
  }

  toObject() {
    return deepClone(this._source);
  }
}

export class RegionBehaviorType extends DataModel {
  /** @type {Record<string, Callback>} */
  static events = {};
  events = new Set(Object.keys(/** @type {Data} */ (this.constructor).events));

  get behavior() {
    return this.parent;
  }

  get region() {
    return this.parent?.region ?? null;
  }

  get scene() {
    return this.parent?.scene ?? null;
  }
}

/** The shapes of docs/protocol.md. Fields that only one ruleset sends are optional. */

export const PROTOCOL = 1;

/** @typedef {"run" | "swim" | "climb" | "jump" | "fly"} Mode */
/** @typedef {Record<string, number>} ByMode */
/** @typedef {Record<string, number | string>} Position */
/** @typedef {Record<string, number[]>} Faces Thrown faces, by the role of their term. */
/** @typedef {[low: number, high: number]} LegalWindow */
/**
 * @typedef {"free" | "passed" | "held" | "slowed" | "stopped" | "failed" | "tripped" | "drowning"
 *   | "exposed"} Outcome
 */

/** @typedef {string | number | boolean | null} SettingValue */
/**
 * @typedef {{ruleset: string, enforcement: "hold" | "advise" | "off", always_chase: boolean,
 *   apply_consequences: boolean} & Record<string, SettingValue>} Settings
 */

/**
 * @typedef {object} SettingSpec
 * @property {string} name
 * @property {"choice" | "flag" | "integer" | "number"} kind
 * @property {SettingValue} default
 * @property {string[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [nullable]
 */

/**
 * @typedef {object} Catalogue
 * @property {SettingSpec[]} settings
 * @property {string[]} actions
 * @property {Mode[]} modes
 * @property {number[]} terrains
 * @property {string[]} needs
 * @property {string[]} reads
 * @property {Record<string, string[]> | null} pins
 */

/**
 * @typedef {object} Sheet
 * @property {number | null} [move]
 * @property {number | null} [fly]
 * @property {string[]} [trained]
 * @property {Record<string, string>} [dice]
 * @property {number} [penalty]
 * @property {number} [penalty_pips]
 * @property {boolean} [wild_die]
 * @property {string | null} [wild_one]
 * @property {number | null} [souplesse]
 * @property {number | null} [movement_score]
 */

/** @typedef {{mode: Mode, metres: number, terrain?: number, across?: number, rise?: number}} Leg */

/**
 * @typedef {object} Drag
 * @property {string} token
 * @property {string} clock
 * @property {Leg[]} legs
 * @property {string} [drag]
 * @property {number} [round]
 * @property {Position} [origin]
 * @property {any} [path]
 * @property {string} [mover]
 * @property {string} [group]
 */

/**
 * @typedef {object} Verdict
 * @property {"roll" | "done"} status
 * @property {number} granted
 * @property {boolean} cut
 * @property {Outcome | null} outcome
 * @property {Prompt | null} prompt
 */

/**
 * @typedef {object} Clock
 * @property {string} clock
 * @property {string | null} name
 * @property {number} round
 * @property {boolean} chase
 * @property {boolean} tracker
 * @property {string[]} tokens
 */

/**
 * @typedef {object} Token
 * @property {string} token
 * @property {string} name
 * @property {Sheet} sheet
 * @property {string[]} owners
 * @property {string | null} scene
 * @property {string | null} clock
 * @property {number | null} round
 * @property {number} rev
 * @property {boolean} exempt
 * @property {number} modifier
 * @property {string[]} missing
 * @property {Mode | null} mode
 * @property {ByMode} covered
 * @property {ByMode} terrain
 * @property {string[]} drags
 * @property {SettledRoll[]} rolls
 * @property {Order[]} orders
 * @property {ByMode} [pace]
 * @property {ByMode} [rates]
 * @property {Record<string, LegalWindow>} [window]
 * @property {number} [run_up]
 * @property {number} [fatigue]
 * @property {number} [drowning]
 * @property {number} [damage]
 * @property {number | null} [breath]
 * @property {boolean} [tripped]
 * @property {string | null} [gait]
 * @property {string | null} [stance]
 * @property {number} [segments]
 * @property {number} [round_segments]
 * @property {Record<string, string | null>} [pin]
 */

/**
 * @typedef {object} SettledRoll
 * @property {string} id
 * @property {Prompt} prompt
 * @property {number | null} total
 * @property {Outcome} outcome
 * @property {number} covered
 * @property {string | null} forced
 */

/** @typedef {{code: string, value: number, count?: number}} Reason */
/** @typedef {{role: string, count: number, sides: number, explode: boolean}} DiceTerm */
/** @typedef {{code: string, terms: DiceTerm[], add: number}} Dice */
/** @typedef {{metres: number, difficulty: number, chance: number | null}} Step */
/** @typedef {{total: number, faces: Faces, complication: boolean, boosts: number}} Thrown */

/**
 * @typedef {object} Prompt
 * @property {string} id
 * @property {number} rev
 * @property {string} token
 * @property {string} name
 * @property {string} clock
 * @property {number} round
 * @property {string | null} drag
 * @property {string | null} mover
 * @property {string | null} group
 * @property {number} metres
 * @property {number | null} leg
 * @property {boolean} cut
 * @property {Reason[]} reasons
 * @property {number | null} chance
 * @property {Dice | null} dice
 * @property {string[]} spends
 * @property {{aim: number | null, dice: number, fate: boolean, points: number}} prepared
 * @property {Step[]} steps
 * @property {Thrown | null} thrown
 * @property {Mode} [mode]
 * @property {number} [difficulty]
 * @property {number} [bonus]
 * @property {number} [terrain]
 * @property {number} [rate]
 * @property {number} [moves]
 * @property {LegalWindow | null} [window]
 * @property {boolean} [action]
 * @property {string} [gait]
 * @property {string} [stance]
 * @property {number} [segments]
 * @property {number} [target]
 */

/**
 * @typedef {object} Notice
 * @property {string} id
 * @property {string} token
 * @property {string} name
 * @property {number} round
 * @property {string} code
 * @property {{mode?: Mode, metres?: number, cause?: string}} data
 * @property {string[]} choices
 * @property {Dice | null} dice
 * @property {boolean} consequence
 */

/**
 * @typedef {{id: string, kind: "travel", drag: string, mover: string | null, origin: Position, path: any,
 *     start: number, to: number, whole: boolean}
 *   | {id: string, kind: "place", origin: Position, path: any, to: number, whole: boolean}
 *   | {id: string, kind: "carry", origin: Position, path: any, to: number}
 *   | {id: string, kind: "effect", effect: string, active: boolean}} Order
 */

/**
 * @typedef {object} Lane
 * @property {number | null} free
 * @property {number | null} top
 * @property {number[]} to
 * @property {boolean[]} roll
 * @property {(number | null)[]} chance
 * @property {number[]} [difficulty]
 * @property {string[]} [gait]
 * @property {string[]} [stance]
 * @property {number[]} [target]
 * @property {number[]} [per_segment]
 */

/** @typedef {{refused: string | null, window: LegalWindow | null, lanes: Record<string, Lane>}} ModeBands */
/**
 * @typedef {{pooled: boolean, modes: Record<string, ModeBands>,
 *   travel: {gait: string, m_per_s: number} | null}} Bands
 */

/**
 * @typedef {object} Entry
 * @property {number} seq
 * @property {number} at
 * @property {string} code
 * @property {string | null} token
 * @property {string | null} name
 * @property {number | null} round
 * @property {string | null} by
 * @property {string | null} reason
 * @property {Record<string, any>} data
 * @property {boolean} revertible
 */

/** @typedef {{id: string, name: string, gm: boolean, active: boolean}} User */
/** @typedef {{connections: {role: string, name: string | null}[], users: User[]}} Presence */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {Settings} settings
 * @property {Catalogue} catalogue
 * @property {Record<string, Clock>} clocks
 * @property {Record<string, Token>} tokens
 * @property {Prompt[]} prompts
 * @property {Notice[]} notices
 * @property {Record<string, Bands>} [bands]
 * @property {Presence} [presence]
 */

/**
 * An `update` push, or a `presence` one.
 * @typedef {object} Update
 * @property {number} [seq]
 * @property {Settings} [settings]
 * @property {Catalogue} [catalogue]
 * @property {Record<string, Clock | null>} [clocks]
 * @property {Record<string, Token | null>} [tokens]
 * @property {Record<string, Prompt | null>} [prompts]
 * @property {Record<string, Notice | null>} [notices]
 * @property {Record<string, Bands | null>} [bands]
 * @property {Entry[]} [entries]
 * @property {Presence} [presence]
 */

/**
 * @typedef {object} HelloFields
 * @property {"foundry" | "console"} role
 * @property {string} [world]
 * @property {string} [secret]
 * @property {string} [code]
 * @property {string} [name]
 * @property {string} [title]
 * @property {string} [version]
 */

/** @typedef {{world: string, title: string | null, connected: boolean}} World */
/** @typedef {(State | {worlds: World[]}) & {version: string, secret?: string}} HelloResult */
/** @typedef {{entries: Entry[], next: number | null}} LogPage */
/** @typedef {{rounds: number[], tokens: Record<string, (number | null)[]>}} Chart */
/**
 * @typedef {{verdict: Verdict, roll: Verdict | null, token: Token, bands: Bands,
 *   catalogue: Catalogue}} WhatIf
 */
/** @typedef {{code: string, message: string, update?: "module" | "bridge"}} Refusal */

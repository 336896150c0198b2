/** The demo's registry of games: the Foundry system that each is played on, and its cast's sheets. */

/** @type {Record<string, {label: string, system: Data, sheets: Record<string, Data>}>} */
export const GAMES = {
  d6: {
    label: "OpenD6",
    system: { id: "od6s" },
    sheets: {
      nimble: { agi: 10, str: 8, skills: { Running: 4, Swim: 3, "Climb/Jump": 3 } },
      sturdy: { agi: 8, str: 11, skills: { Running: 1, Stamina: 3 } },
      plain: { agi: 9, str: 9, skills: { Running: 1 } },
      slow: { move: 8, agi: 7, str: 10, skills: {} },
    },
  },
  rinkanou: {
    label: "RinKaNou",
    system: { id: "generic" },
    sheets: {
      nimble: { souplesse: 70, movement_score: 85 },
      sturdy: { souplesse: 50, movement_score: 65 },
      plain: { souplesse: 55, movement_score: 70 },
      slow: { souplesse: 40, movement_score: 55 },
    },
  },
};

/** The scenario that a newcomer sees: a chase along the road of `map.svg`. */
import { ROLES } from "../common/database.js";
import { GAMES } from "./games.js";

/** @param {Record<string, string>} choices the page's switches @param {Data} words @returns {Data} */
export function demoScenario({ language, version, game, cast }, words) {
  const { system, sheets } = GAMES[game];
  /** @type {(name: string, at: number[], build: string, tint: string, more?: Data) => Data} */
  const token = (name, at, build, tint, more) => ({
    name,
    at,
    sheet: sheets[build],
    texture: { tint },
    ...more,
  });
  /** @type {(number: number, at: number[], build?: string) => Data} */
  const guard = (number, at, build = "plain") => token(`${words.guard} ${number}`, at, build, "#b8452f");
  const hero = { owner: "player" };
  const few = [
    token("Mira", [4, 3], "nimble", "#2f7fd0", hero),
    token("Bram", [2, 5], "sturdy", "#1f9483", hero),
    token(words.thief, [17, 5], "nimble", "#8a4fc4"),
    guard(1, [29, 11]),
    guard(2, [32, 13], "slow"),
    token(words.lookout, [7, 16], "plain", "#6b6f7a", { hidden: true }),
  ];
  const more = [
    token("Ysolde", [1, 2], "plain", "#c2648f", hero),
    token("Kael", [7, 5], "plain", "#b78718", hero),
    guard(3, [26, 13]),
    guard(4, [32, 9]),
  ];
  return {
    version: Number(version),
    system,
    ruleset: game,
    users: [
      { key: "gm", name: words.gm, role: ROLES.GAMEMASTER, color: "#e9b44c" },
      { key: "player", name: words.player },
    ],
    clients: [
      { name: "gm", language, paired: true },
      { name: "player", language },
    ],
    size: [36, 24],
    scene: { name: words.scene, background: { src: "map.svg" } },
    otherScene: words.otherScene,
    tokens: cast === "large" ? [...few, ...more] : few,
    walls: [[10, 8, 20, 8]],
    regions: [
      { name: words.river, water: true, rect: [9, 15, 27, 3] },
      { name: words.scree, terrain: 5, rect: [14, 19, 9, 4] },
    ],
  };
}

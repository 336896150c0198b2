/** The bridge's address and this browser's secret. Both are client settings: players can read a world's. */

export const DEFAULT_ADDRESS = "ws://127.0.0.1:30310";

const secrets = () => game.settings.get("foulee", "secrets");

export const bridgeAddress = () => game.settings.get("foulee", "address").trim() || DEFAULT_ADDRESS;

export function credentials() {
  const secret = secrets()[game.world.id];
  return secret ? { secret } : null;
}

/** @param {() => void} onNewAddress */
export function registerPairingSettings(onNewAddress) {
  const local = /** @type {const} */ ({ scope: "client", config: false });
  const address = { ...local, type: String, default: DEFAULT_ADDRESS, onChange: onNewAddress };
  game.settings.register("foulee", "address", address);
  game.settings.register("foulee", "secrets", { ...local, type: Object, default: {} });
  game.settings.register("foulee", "greeted", { ...local, type: Object, default: {} });
}

/** @param {string | null} secret */
export function keepSecret(secret) {
  const { [game.world.id]: _replaced, ...others } = secrets();
  return game.settings.set("foulee", "secrets", secret ? { ...others, [game.world.id]: secret } : others);
}

// The world settings of scripts/engines.

import type { Progress } from "../engine/database.js";

declare global {
  interface SettingConfig {
    /** "builtin", "bridge", or empty until the world is marked. */
    "foulee.engine": string;
    "foulee.progress": Partial<Progress>;
    "foulee.houseRules": Record<string, unknown>;
  }
}

/** Foundry's documents and options are open-ended: systems and modules add what they like. */
type Data = Record<string, any>;

type Callback = (...args: any[]) => any;

interface Point {
  x: number;
  y: number;
}

interface Point3D extends Point {
  elevation: number;
}

/** A token's top-left corner in pixels, with its size, its action and the rest. */
type Waypoint = Point3D & Data;

/** One change to the database, as a client asks for it and as the server announces it. */
interface Operation {
  action: "create" | "update" | "delete";
  type: string;
  parentUuid: string | null;
  entries: Data[];
  options: Data;
}

interface Window {
  /** On the top page, the server and its panes; in a client, the handles that tests use. */
  practice: Data;
  /** Set by a test before the page loads, in place of the demo. */
  practiceScenario?: Data;
  /** Set by a test: runs in each client before the module, where a game system's code would. */
  practiceSystemScript?: () => void;
}

// What `game/cue.rs` and `film.rs` write into a page.

type Spot = [number, number];

interface UnitCue {
  cue: "unit";
  unit: number;
  side: number;
  name: string;
  shape: string;
  at: Spot;
  is_late: boolean;
  facing: number;
}

type Cue =
  | UnitCue
  | { cue: "move"; unit: number; to: Spot; gait: string }
  | { cue: "shot"; from: Spot; to: Spot; hits: number }
  | { cue: "face"; unit: number; facing: number }
  | { cue: "remove"; unit: number; how?: "routed" | "destroyed" | "withdrawn" }
  | { cue: "reserve"; unit: number }
  | { cue: "put"; objective: string; at: Spot | null }
  | { cue: "set"; unit: number; entry: string; to: number }
  | { cue: "add"; unit: number; entry: string; more: number }
  | { cue: "terrain"; name: string }
  | { cue: "objective"; name: string; at: Spot; owner: number | null }
  | { cue: "capture"; objective: string; side: number }
  | { cue: "release"; objective: string }
  | { cue: "purse"; side: number; holder: string; points: number }
  | { cue: "score"; side: number; points: number }
  | { cue: "turn"; turn: number }
  | { cue: "result"; winner: string };

interface Step {
  log: string;
  cues: Cue[];
  wins?: [number, number];
}

interface Unit extends UnitCue {
  isOn: boolean;
  /** How it left the table, and in which step. */
  left?: { how: string; step: number };
  sheet: Map<string, number>;
}

/** The table after some step. */
interface State {
  step: number;
  turn: number;
  units: Unit[];
  terrain: Set<string>;
  owners: Map<string, number | null>;
  /** Where each objective is, if it is on the table. */
  objectives: Map<string, Spot | null>;
  scores: number[];
  purses: Map<string, number>[];
  /** The moves and shots of that step. */
  traces: { from: Spot; to: Spot; style: string }[];
  winner?: string;
}

/** A step, and each side's chance of winning after it. */
interface Chance {
  step: number;
  wins: [number, number];
}

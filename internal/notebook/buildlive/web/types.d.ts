// The messages of package live, and what buildlive declares beside these scripts.

type Value = number | string;
/** Left, right, bottom and top. */
type Sides = [number, number, number, number];

interface Control {
  kind: "Range" | "LogRange" | "Count" | "Choice";
  name: string;
  low: number;
  high: number;
  choices: string[] | null;
}

interface Points {
  name: string;
  features: string[];
  labelName: string;
  rows: number[][];
  labels: string[] | null;
}

interface State {
  values: Value[];
  points: Points | null;
  played: { steps: number; values: Value[] }[];
}

interface CellSettings {
  call: number;
  args: string[];
  controls: Control[];
  start: State;
}

interface CellRequest {
  want: "frame" | "go" | "points";
  controls?: Control[];
  state?: State;
  draft?: boolean;
  window?: Sides | null;
  source?: string;
  fileName?: string;
  file?: string;
  columns?: string[];
  label?: string;
}

interface Plane {
  window: Sides;
  pixels: Sides;
}

interface Part {
  html: string;
  alt: string;
  width: number;
  height: number;
  texts: string[] | null;
  plane: Plane | null;
}

interface Drawing {
  operations: Float32Array;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

interface Reply {
  error: string;
  parts?: Part[] | null;
  /** One for each part. */
  drawings?: Drawing[];
  playable?: boolean;
  finished?: boolean;
  predictions?: string[] | null;
  go?: string;
  points?: Points | null;
  columns?: string[] | null;
  notes?: string;
  /** The program has ended, and must be started again. */
  exited?: boolean;
}

declare const workerCode: string;
declare const cellSource: string;
/** The cell's WebAssembly, gzipped, in base64. */
declare const packed: string;

/** From Go's wasm_exec.js. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const fs: { writeSync(fd: number, bytes: Uint8Array): number };

// Written by scripts/page_types.py from the server's models. Only `tsc` reads it.

/** Sent with each answer about a game: the whole game in a line, and what was assumed. */
export type About = {
  game: string;
  remarks: string[];
};

export type Bankroll = {
  rounds: number[];
  actual: number[];
  expected: number[];
  after_mistakes: number[];
};

/** From this count up, so many hands of so many chips each. No chips sits the round out. */
export type BetStep = {
  count: number;
  chips: number;
  hands: number;
};

export type Cell = {
  row: string;
  up: string;
};

export type CellValues = {
  values: Record<string, number>;
};

export type CodeName = {
  text: string;
  meaning: string;
};

/** What a cell can say: `plain`, but hit with so many `cards`, or where `mark` applies. */
export type Code = {
  meaning: string;
  colour: string;
  plain: string;
  cards: number;
  mark: string;
};

/** Two games side by side. `plays` is null where their charts have different columns. */
export type Comparison = {
  other: string;
  perfect: [number, number];
  basic: [number, number];
  rules: RuleDifference[];
  plays: PlayDifference[] | null;
};

export type CostlyCell = {
  row: string;
  up: string;
  code: string;
  better: string;
  cost: number;
};

export type CountRow = {
  true_count: number;
  label: string;
  bet: string;
  ev: number;
  margin: number;
  frequency: number;
};

/** A count's share of the rounds, and the advantage there. An end row takes in all beyond. */
export type CountShare = {
  count: number;
  frequency: number;
  advantage: number;
};

export type Deleted = {
  game: string[];
  chart: string[];
  plan: string[];
};

export type Detail = {
  title: string;
  figure: Figure;
};

export type DrillHand = {
  cards: (string | null)[];
  total: string;
  outcome: Outcome | null;
  free: boolean;
  doubled: boolean;
};

export type DrillScore = {
  at: number;
  answers: number;
  right: number;
  seconds: number;
};

/** With one rule changed, perfect play gains `change` and is worth `ev`. */
export type Effect = {
  words: string;
  change: number;
  ev: number;
};

export type Effects = {
  effects: Effect[];
};

/** A figure and its standard error. `text` is a dash where the figure has no meaning. */
export type Figure = {
  text: string;
  error: string;
  value: number | null;
};

/** `gain` is in chips for 10,000 rounds. */
export type FoundIndex = {
  hand: string;
  play: string;
  otherwise: string;
  index: number;
  gain: Figure;
};

/** `text` holds them as a CSV file. */
export type FoundIndices = {
  game: string;
  count: string;
  indices: FoundIndex[];
  text: string;
};

/** How a player played one cell of the chart. */
export type Habit = {
  row: string;
  up: string;
  times: number;
  wrong: number;
  cost: number;
  played: Verb;
  best: Verb;
};

/** `early` holds the values of an early surrender. `notes` say how to read the values. */
export type HandReport = {
  title: string;
  best: string;
  cards: string[];
  dealer: string[];
  suited: boolean;
  values: Record<string, number>;
  early: Record<string, number> | null;
  notes: string[];
  thin: boolean;
};

/** A simulation that the server keeps for a while, under `key`, to price bets with. */
export type LabRun = {
  key: string;
  rounds: number;
  seed: string;
};

export type Mark = {
  correct: boolean;
  text: string;
};

export type Marked = {
  mark: Mark;
  score: string;
  next: Problem;
  remarks: string[];
};

/** What there is to choose from, and every row and column that a chart can have. */
export type Menus = {
  codes: Record<string, Code>;
  colours: Record<string, string>;
  marks: Record<string, string>;
  rows: Row[];
  ups: string[];
  dealer_totals: string[];
  counts: string[];
  indices: string[];
  roundings: string[];
  deck_estimates: string[];
  drills: Record<string, string>;
  upload_bytes: number;
};

/** What a way of betting wins, in chips, and how good that is for its risk. */
export type Money = {
  win_per_hour: Figure;
  risk_of_ruin: Figure;
  score: Figure;
  n0: Figure;
};

export type OpenedDrill = {
  id: string;
  intro: string;
  problem: Problem;
};

/** How a hand ended. */
export type Outcome = "natural" | "charlie" | "win" | "push" | "lose" | "bust" | "surrender" | "returned";

export type Part = {
  name: string;
  chips: number;
  about: string;
};

/** A strategy with its game and its money. `risk` and `pace` are as the player wrote them. */
export type PlanBody = {
  rules?: any;
  strategy: StrategyBody;
  others: number;
  bankroll: number | null;
  risk: string | null;
  pace: string;
};

/** A plan's figures. `bets` are those that were priced, which a fit has chosen itself. */
export type PlanFigures = {
  money: Money;
  details: Detail[];
  summary: string;
  off_limits: string[];
  warnings: string[];
  bets: BetStep[];
  count_name: string;
  by_count: CountShare[];
  realistic_pace: number;
};

export type PlayDifference = {
  row: string;
  up: string;
  codes: [string, string];
};

/** A game's edges and basic chart. `own` is null with no chart, or one that cannot play it. */
export type Priced = {
  perfect: number;
  basic: number;
  own: number | null;
  chart: Record<string, Record<string, string>>;
  costliest: CostlyCell[];
  rows: Record<string, RowInGame>;
};

/** `names` are the game's own names for some of the answers in `can`. */
export type Problem = {
  number: number;
  repeat: boolean;
  text: string;
  can: Verb[];
  names: Record<string, string>;
  flashes: Scene[];
  scene: Scene | null;
  tray: Tray | null;
};

/** A mistake, with the verdict on each answer that it could be given. `id` never changes. */
export type Puzzle = {
  id: string;
  round: number;
  words: string;
  cards: string[];
  dealer: string[];
  game: string;
  setting: string;
  played: Verb;
  cost: number;
  timed_out: boolean;
  by_chart: boolean;
  why: string;
  verdicts: Record<string, Retry>;
  names: Record<string, string>;
};

/** `win` is in units for 100 rounds. */
export type RankedGame = {
  name: string;
  description: string;
  score: Figure;
  win: Figure;
  clear_of_next: boolean;
};

export type Ranking = {
  rows: RankedGame[];
};

export type ReadChart = {
  chart: Record<string, Record<string, string>>;
  remarks: string[];
};

/** A list of so many index `plays`, as the text of a CSV file. */
export type ReadIndices = {
  text: string;
  plays: number;
  remarks: string[];
};

export type Retry = {
  mistake: boolean;
  headline: string;
  why: string;
};

/** `costliest` holds the worst of `mistakes_made`. `games` are those that were played. */
export type Review = {
  games: string[];
  net: number;
  headline: string;
  parts: Part[];
  notes: string[];
  bankroll: Bankroll;
  chart: Habit[];
  costliest: Puzzle[];
  mistakes_made: number;
};

/** The exceptions that a row's cells can have in one game, and its own names for codes. */
export type RowInGame = {
  cards: number[];
  marks: string[];
  names: Record<string, CodeName>;
};

/** A row of a chart, and the plain codes that it can hold. */
export type Row = {
  name: string;
  kind: "hard" | "soft" | "pair" | "doubled";
  free: boolean;
  codes: string[];
};

export type RuleDifference = {
  title: string;
  values: [string, string];
};

export type SavedChart = {
  name: string;
  table: Record<string, Record<string, string>>;
};

export type SavedGame = {
  name: string;
  options: Record<string, any>;
  description: string;
};

/** All that a player has saved. After a change, `name` is what its item is now called. */
export type Saved = {
  games: SavedGame[];
  charts: SavedChart[];
  plans: SavedPlan[];
  deleted: Deleted;
  name: string | null;
};

export type SavedPlan = {
  name: string;
  plan: PlanBody;
  description: string;
};

export type Scene = {
  loose: (string | null)[];
  dealer: (string | null)[];
  seats: DrillHand[][];
  yours: number | null;
  turn: number | null;
  note: string;
  seconds: number;
  round: number;
};

/** `seed` is text, as a browser's numbers hold only 53 bits. */
export type Simulation = {
  game: string;
  rounds: number;
  seed: string;
  ev: number;
  standard_error: number | null;
  ev_per_unit_bet: number | null;
  average_bet: number;
  share_played: number;
  win_rate_per_100: number;
  sd: number | null;
  interval: [number | null, number | null];
  verdict: string;
  money: Money;
  bets: BetStep[];
  count_name: string;
  by_true_count: CountRow[];
};

/** A long job's progress. The job's `result`, so far or at the end, is sent with it. */
export type Step = {
  stage?: string;
  done: number;
  total: number;
  remarks: string[];
};

/** The keywords of `build_strategy`. With no chart, the basic one is played. */
export type StrategyBody = {
  chart?: Record<string, Record<string, string>> | null;
  count?: string | null;
  indices?: string | null;
  ramp?: string | null;
  bets?: BetStep[] | null;
  rounding?: string | null;
  deck_estimate?: string | null;
  leave_below?: string | null;
  enter_at?: string | null;
  table_change?: string | null;
  side_count?: string | null;
  max_rise?: string | null;
  max_fall?: string | null;
  play_errors?: string | null;
  count_errors?: string | null;
  deck_error?: string | null;
};

export type Tray = {
  discards: number;
  cards: number;
};

export type TypedGame = {
  game: string;
  remarks: string[];
  options: Record<string, any>;
};

export type Verb = "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline";

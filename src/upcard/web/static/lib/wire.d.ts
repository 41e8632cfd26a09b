// Written by scripts/page_types.py from the server's models. Only `tsc` reads it.

export type Card = Hand["cards"][number];
export type Options = Rules["options"];
export type TableEvent = Push["events"][number];

/** A player answered, and put up `staked` more chips. `hands` are the seat's, after it. */
export type Acted = {
  number: number;
  seat: number;
  hand: number;
  hands: Hand[];
  type: "acted";
  action: Verb;
  staked: number;
  totals?: string[];
};

/** Your attempt. `played` counts the rounds that are over. */
export type Attempt = {
  table: string;
  played: number;
  finished: boolean;
};

export type BareEvent = {
  number: number;
  type: "finished" | "shuffled" | "refilled";
};

/** The bets are final. The round's first card is at `position` in shoe number `shoe`. */
export type Began = {
  number: number;
  type: "began";
  round: number;
  shoe: number;
  position: number;
  bets: PlacedBet[];
};

/** The amounts of a `secret` bet are 0 until its round ends. */
export type Bet = {
  amount: number;
  side_bets: Record<string, number>;
  secret?: boolean;
};

/** `judged` is false, and the words are empty, until you have answered for your last seat. */
export type BetVerdict = {
  remarks: string[];
  headline: string;
  why: string;
  text: string;
  judged: boolean;
  mistake: boolean;
};

/** Every token that a browser holds, and the players of those that this server knows. */
export type Browser = {
  tokens: string[];
  players: BrowserPlayer[];
};

export type BrowserPlayer = {
  token: string;
  id: string;
  name: string;
  chips: number;
};

/** A face-down card is null, and counts in neither `total` nor `points`. `total` is for people
 *  to read, such as "7 or 17", and `points` is its higher figure. */
export type Cards = {
  cards: (string | null)[];
  total: string;
  points: number;
};

export type Catalogue = {
  presets: Rules[];
  options: Option[];
  counts: string[];
};

/** The day's challenge, and the last others that you have begun. */
export type ChallengeList = {
  today: ListedChallenge;
  challenges: ListedChallenge[];
};

/** `standings` has those who have finished, best first, and `playing` counts the others. `url`
 *  is the link for friends. `share` is your result as a line of text, once you have one. */
export type Challenge = {
  id: string;
  day: string | null;
  rules: string;
  rounds: number;
  bet: number;
  you: Attempt | null;
  standings: Finisher[];
  playing: number;
  url: string;
  local_only: boolean;
  share: string | null;
};

/** The challenge that a table is `player`'s attempt at. `played` counts the finished rounds. */
export type ChallengeProgress = {
  id: string;
  player: string;
  rules: string;
  rounds: number;
  bet: number;
  played: number;
  finished: boolean;
};

/** An answer in words, what it gave up in chips, and the better answer if there was one. */
export type ChoiceMade = {
  words: string;
  cost: number;
  better: string | null;
};

export type Choice = {
  value: string | number;
  title: string;
};

/** `misses` are your own mistakes, the costliest first. */
export type ComparedDeals = {
  deals: Compared[];
  misses: Puzzle[];
};

/** A deal's lines, best first. The first is perfect play, even if nobody played it. */
export type Compared = {
  number: number;
  lines: PlayOfDeal[];
};

/** `ev` is that of a round dealt from the unseen cards; approximate where they are `thin`. With
 *  `shuffle_due`, the round in play is the shoe's last, and `ev` is a fresh shoe's. */
export type Count = {
  remarks: string[];
  count: string;
  running_count: number;
  true_count: number | null;
  decks_unseen: number;
  aces_seen: number | null;
  ev: number;
  thin: boolean;
  shuffle_due: boolean;
  text: string;
};

/** `position` cards had left the shoe before it. `cards` and `seats` are in the order dealt. */
export type DealRecord = {
  number: number;
  position: number;
  cards: string[];
  actions: string[];
  seats: SeatRecord[];
};

/** `bust` is false for a 22 that pushes. */
export type Dealer = {
  cards: (string | null)[];
  total: string;
  points: number;
  natural: boolean;
  bust: boolean;
};

/** A card was dealt or turned over. `card` is null if it is face down. At a seat, `hands` are
 *  its hands with the card. For the dealer `seat` is null, and `dealer` is the hand. */
export type Dealt = {
  number: number;
  type: "dealt" | "revealed";
  seat: number | null;
  hand: number;
  card: string | null;
  total: string;
  hands?: Hand[];
  dealer?: Dealer;
};

/** Rules, and what was assumed in reading them. */
export type Described = {
  name: string;
  preset: string | null;
  shorthand: string;
  description: string;
  options: Record<string, any>;
  felt: string[];
  words: Section[];
  side_bets: SideBet[];
  remarks: string[];
};

/** What perfect play wins a round, in bets, from a full shoe. The house edge is minus this. */
export type Edge = {
  ev: number;
  game: string;
  remarks: string[];
};

/** In chips, `mistakes` is what they cost: zero or less. `flawless` counts deals with none. */
export type Finisher = {
  player: string;
  name: string;
  label: string;
  place: number;
  mistakes: number;
  net: number;
  flawless: number;
};

/** `stake` is the player's own chips, and `free_stake` what the house put up. `bonus` names the
 *  bonus that was paid. `note` explains a rule that may surprise the hand's player, and `reason`
 *  says why it won or lost. */
export type Hand = {
  cards: (string | null)[];
  total: string;
  points: number;
  stake: number;
  free_stake: number;
  doubled: boolean;
  result: Result | null;
  bonus: string | null;
  note: string | null;
  reason: string | null;
};

/** `tables` counts those in memory. */
export type Health = {
  status: "ok";
  tables: number;
  sockets: number;
};

/** `do` is ready to send as an answer. */
export type Hint = {
  remarks: string[];
  headline: string;
  why: string;
  text: string;
  do: string;
  best: Verb;
  choices: Valued[];
};

/** `local_only` says that no other computer can open `url`. */
export type Invitation = {
  url: string;
  local_only: boolean;
};

/** `url` opens the lobby with the key, and `qr` is that link as a picture in a data URL. */
export type Key = {
  key: string;
  url: string;
  qr: string;
  local_only: boolean;
};

export type Line = {
  line: string;
  odds: number;
  chance: number;
};

/** Its page is /c/ID. `day` is set for a day's challenge, and `you` once you have begun. */
export type ListedChallenge = {
  id: string;
  day: string | null;
  rules: string;
  rounds: number;
  bet: number;
  you: Attempt | null;
};

/** `players` names the other people who have sat there. `at` is when it last changed. */
export type ListedTable = {
  id: string;
  rules: string;
  players: string[];
  at: number;
  host: boolean;
  seated: boolean;
  staked: boolean;
  practice: boolean;
  tournament: "waiting" | "playing" | "finished" | null;
};

/** `chips` does not count what is staked, at `tables`. */
export type Me = {
  id: string;
  name: string;
  chips: number;
  tables: string[];
  has_key: boolean;
};

/** `id` rises from message to message. `at` is in seconds since 1970. */
export type Message = {
  id: number;
  player: string;
  name: string;
  label: string;
  text: string;
  at: number;
};

export type Messages = {
  messages: Message[];
};

/** The challenge's page is /c/ID. */
export type NewChallenge = {
  id: string;
  remarks: string[];
};

/** Its page is /t/ID. */
export type NextTournament = {
  id: string;
};

export type Option = {
  name: string;
  title: string;
  kind: "switch" | "whole" | "share" | "choice" | "side-bets";
  min?: number;
  max?: number;
  choices?: Choice[];
};

/** How a hand ended. */
export type Outcome = "natural" | "charlie" | "win" | "push" | "lose" | "bust" | "surrender" | "returned";

export type OwnTable = {
  table: string;
};

export type PastSeat = {
  player: string;
  name: string;
  label: string;
  bot: boolean;
  seat: number;
  hands: Hand[];
  wagers: Wager[];
  net: number;
  actions: string[];
};

export type Peeked = {
  number: number;
  type: "peeked";
  natural: boolean;
};

/** The kinds of question, in the order that a round asks them. */
export type Phase = "early-surrender" | "insurance" | "play";

export type PlacedBet = {
  amount: number;
  side_bets: Record<string, number>;
  secret?: boolean;
  seat: number;
};

/** One way to play a deal, and the ids of those who played it so. */
export type PlayOfDeal = {
  players: string[];
  actions: string[];
  choices: ChoiceMade[];
  hands: Hand[];
  dealer: Dealer;
  net: number;
  cost: number;
};

/** What a seat was dealt, and what it has won so far. */
export type Played = {
  player: string;
  name: string;
  label: string;
  bot: boolean;
  seat: number;
  hands: Hand[];
  wagers: Wager[];
  net: number;
};

/** A question to you. `can` lists the verbs that answer it, and `refusals` the other plays.
 *  `names` gives the plays that go by another name here, such as "rescue" or "free double". */
export type Prompt = {
  id: number;
  can: string[];
  kind: Phase | "bet";
  seat: number;
  hand?: number;
  min_bet?: number;
  max_bet?: number;
  last_bet?: Bet | null;
  max_insurance?: number;
  refusals?: Record<string, Refusal>;
  names?: Record<string, string>;
};

/** A message on a table's socket: what has just happened, and the table after it. */
export type Push = {
  events: (Began | Dealt | Acted | Peeked | Settled | WagerSettled | BareEvent)[];
  view: View;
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

export type Refusal = {
  code: string;
  message: string;
};

export type Result = {
  outcome: Outcome;
  net: number;
};

export type Retry = {
  mistake: boolean;
  headline: string;
  why: string;
};

/** `at` is when it ended, in seconds since 1970. */
export type Round = {
  number: number;
  shoe: number;
  at: number;
  dealer: Dealer;
  seats: PastSeat[];
};

export type Rounds = {
  rounds: Round[];
};

/** `description` is the whole game in a line; `shorthand` has only the rules of play. */
export type Rules = {
  name: string;
  preset: string | null;
  shorthand: string;
  description: string;
  options: Record<string, any>;
  felt: string[];
  words: Section[];
  side_bets: SideBet[];
};

export type Score = {
  player: string;
  name: string;
  label: string;
  bot: boolean;
  rounds: number;
  net: number;
};

export type Sealed = {
  number: number;
  commitment: string;
};

/** `seated` is false, and `chips` null, for someone who left in mid-round. `next_player` is the
 *  person for whom a bot has given up its seat, while it finishes its hand. While its bet is
 *  `secret`, every amount is 0 and `chips` is the stack before the bet. */
export type Seat = {
  player: string;
  name: string;
  label: string;
  bot: boolean;
  seat: number;
  hands: Hand[];
  wagers: Wager[];
  net: number;
  host: boolean;
  seated: boolean;
  chips: number | null;
  asked_to_bet: boolean;
  next_bet: Bet | null;
  last_bet: Bet | null;
  next_player: Who | null;
  secret: boolean;
};

/** `chips` is what the player held before betting. */
export type SeatRecord = {
  seat: number;
  player: string;
  name: string;
  chips: number;
  bet: number;
  side_bets: Record<string, number>;
  net: number;
  secret?: boolean;
};

export type Seated = {
  token: string;
  view: View;
};

export type Section = {
  title: string;
  text: string;
};

export type Settings = {
  timer: number;
  hints: boolean;
  paused: boolean;
  chat: boolean;
};

/** A hand was paid or collected, and `paid` went back to the player's chips. */
export type Settled = {
  number: number;
  seat: number;
  hand: number;
  hands: Hand[];
  outcome: Outcome;
  net: number;
  type: "settled";
  paid: number;
};

/** At a `practice` table all chips are the table's own, and no player's bankroll changes. */
export type Shared = {
  id: string;
  version: number;
  last_event: number;
  last_message: number;
  rules: string;
  practice: boolean;
  challenge: ChallengeProgress | null;
  tournament: Tournament | null;
  phase: "betting" | "playing";
  round: number;
  turn: Turn | null;
  settings: Settings;
  dealer: Dealer;
  seats: Seat[];
  free_seats: number[];
  scores: Score[];
  removed: Who[];
  shoe: Shoe;
  next_shoe: Sealed;
};

export type Shoe = {
  number: number;
  commitment: string;
  cards: number;
  left: number;
  discards: number;
  cut_card: number;
};

/** A retired shoe. `terms` is the rules, as the very text that was committed to. A `final` one
 *  was in use when its tournament ended, and so stops short of its cut card. */
export type ShoeRecord = {
  format: "upcard-fairness";
  version: 1;
  method: string;
  table: string;
  shoe: number;
  terms: string;
  commitment: string;
  seed: string;
  player_seeds: string[];
  final?: boolean;
  rounds: DealRecord[];
};

/** `ev` is for each chip staked, from a full shoe. */
export type SideBet = {
  name: string;
  title: string;
  about: string;
  min_bet: number;
  max_bet: number;
  pays: Line[];
  ev: number;
};

/** `chips` is the stack when the last round ended, and `gap` how far it is behind the leader's.
 *  `out_after` is the last round of someone who went out, and `left` says that they gave up.
 *  `stacks` is empty until the end, and then has their chips at the start and after each round. */
export type Standing = {
  player: string;
  name: string;
  label: string;
  bot: boolean;
  seat: number;
  chips: number;
  place: number;
  gap: number;
  out_after: number | null;
  left: boolean;
  secret_left: boolean;
  stacks: number[];
};

export type TableList = {
  tables: ListedTable[];
};

/** The table's page is /t/ID. */
export type Table = {
  id: string;
  remarks: string[];
};

export type Timer = {
  seconds: number;
  left: number;
};

export type Token = {
  token: string;
};

/** `round` is being bet on or played, or else was the last. Any past `rounds` breaks a tie.
 *  `chips` is the starting stack, and the lowest stack leaves after each of `eliminations`.
 *  `standings` are best first. `next` is the id of the table at which its players play again. */
export type Tournament = {
  rounds: number;
  chips: number;
  secret_bet: boolean;
  eliminations: number[];
  started: boolean;
  finished: boolean;
  round: number;
  button: number | null;
  standings: Standing[];
  next: string | null;
};

export type Turn = {
  seat: number;
  hand: number;
  kind: Phase;
};

/** In chips. `cost` is how much less than the advised answer this one wins on average. */
export type Valued = {
  verb: Verb;
  value: number;
  cost: number;
};

export type Verb = "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline";

/** `better` is null, and `cost` 0, unless the answer was a mistake. */
export type Verdict = {
  remarks: string[];
  headline: string;
  why: string;
  text: string;
  mistake: boolean;
  hand: string;
  played: Verb;
  better: Verb | null;
  cost: number;
};

/** A table as one viewer may see it. `you` is null for a spectator. */
export type View = {
  id: string;
  version: number;
  last_event: number;
  last_message: number;
  rules: string;
  practice: boolean;
  challenge: ChallengeProgress | null;
  tournament: Tournament | null;
  phase: "betting" | "playing";
  round: number;
  turn: Turn | null;
  settings: Settings;
  dealer: Dealer;
  seats: Seat[];
  free_seats: number[];
  scores: Score[];
  removed: Who[];
  shoe: Shoe;
  next_shoe: Sealed;
  timer: Timer | null;
  you: You | null;
};

/** Insurance or a side bet. `net` is null until it is settled; `line` is what won. */
export type Wager = {
  name: string;
  stake: number;
  net: number | null;
  line: string | null;
};

export type WagerSettled = {
  number: number;
  name: string;
  stake: number;
  net: number | null;
  line: string | null;
  type: "wager-settled";
  seat: number;
  paid: number;
};

/** `label` is the name to show: `name`, with a number if someone else here has that name. */
export type Who = {
  player: string;
  name: string;
  label: string;
  bot: boolean;
};

/** `chips` does not count what is staked. One who is `broke` may start at `fresh_bankroll`.
 *  `secret_bet` is the amount of your bet, while it is hidden. */
export type You = {
  id: string;
  name: string;
  chips: number;
  seats: number[];
  host: boolean;
  broke: boolean;
  fresh_bankroll: number;
  removed: boolean;
  secret_bet: number | null;
  prompt: Prompt | null;
};

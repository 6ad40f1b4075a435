// The names that the client's JSDoc uses. Replies list only what the client reads; /v1/openapi.json has all.

// Drawing
type Child = VNode | string | number | boolean | null | undefined | Child[];
type View = () => Child;
interface VNode { tag: string; props: Props; children: VNode[]; el?: any }
interface Props {
  /** Tells siblings apart, so that each keeps its element. */
  key?: unknown;
  /** CSS custom properties, which the Content-Security-Policy allows where `style` is refused. */
  vars?: Record<string, unknown>;
  /** The element throbs when this changes. */
  pulse?: unknown;
  /** Children slide to their new places. */
  glide?: boolean;
  created?: (el: any) => unknown;
  [handler: `on${string}`]: ((event: any) => unknown) | null;
  [attribute: string]: any;
}
type Loader<C> = () => Promise<{ default: (context: C) => View | Promise<View> }>;
type Route = [RegExp, Loader<any>];
type Mode = "j" | "watch" | "tv";
interface Visit { signal: AbortSignal; code: string; game?: string; mode: Mode }
interface Kit { colour: number; pattern: string }

// Talking to the server
interface Problem {
  status: number; code: string; detail: string; suggestion?: string; event?: string; side?: "home" | "away";
  /** What is wrong with each field of a malformed request. */
  fields?: Record<string, string>;
  /** From `Retry-After`. */
  retryMs?: number;
}
interface WhyNot { code: string; reason: string }
interface Named { id: string; name: string; bot?: boolean }
interface Session extends Named { token: string }
type Call = (path: string, body?: unknown) => Promise<any>;
interface Client { token: () => string | undefined; get: Call; post: Call; put: Call; patch: Call; delete: Call }
interface ViewBase { seq: number; news: any[] }
interface Followed<V> { view: V | null; stale: boolean; error: (Error & { code?: string }) | null }

// Rooms
interface RoomMatch {
  id: string; home: string; away: string; kickoff: string | null; competition: string | null;
  status: string; has_line_ups: boolean; replay: boolean; speed: number; score?: string;
  own?: boolean; coverage?: { state: string; poll_seconds: number | null } | null;
}
interface RoomNews { seq: number; time: string; kind: string; text: string; member?: string; name?: string; game?: string }
interface RoomGame { code: string; round: number; kind: "rtff" | "duel"; status: string; managers: string[]; match_id: string }
interface Room extends ViewBase {
  code: string; kind: "rtff" | "totally-football"; format: string; status: string; you: string | null; host: string;
  seats: number; members: Named[]; options: Record<string, any>; match: RoomMatch | null; games: RoomGame[];
  house_rules: HouseRules; matches: RoomMatch[];
  can_start: boolean; why_not: WhyNot | null; can_rematch: boolean; rematch: string | null; news: RoomNews[];
  champions: string[]; next_game: { number: number; round: number; match: RoomMatch | null } | null;
  competition: { rounds: { name: string; fixtures: Fixture[] }[]; table: TableRow[] | null } | null;
}
interface RoomPreview {
  code: string; status: string; match: RoomMatch | null; seats: number; host: string | null; why_not: WhyNot | null;
  winners: string[]; rematch: string | null; can_watch: boolean;
}
interface Fixture {
  home: string | null; away: string | null; status: string; game: string | null; starts_at: string | null;
  score: number[] | null; shoot_out: number[] | null; winner: string | null; decided_by: string | null;
}
interface TableRow {
  manager: string; place: number; played: number; won: number; drawn: number; lost: number; difference: number; points: number;
}
interface MyGame {
  code: string; status: string; match: RoomMatch | null; created_at: string;
  place: number | null; total: number; champion: boolean;
}
/** What a room gives to everything shown in it. */
interface Seat {
  api: Client;
  mode: Mode;
  room(): Room;
  member(id: string): Named;
  name(id: string): string;
  /** The N of the manager's `--seat-N`. */
  colour(id: string): number;
  avatar(id: string): VNode;
  /** The banner of a match that has gone wrong. */
  notice(status?: string, reason?: string): Child;
  /** The top bar, with chat and the menu. */
  bar(title: Child, ...actions: Child[]): VNode;
}
interface Stage extends Seat { code: string; signal: AbortSignal }

// RTFF
interface Rule {
  id: string; name: string; text: string; worth: number; group?: string; family?: string; duration?: string; cause?: string;
  settable?: boolean;
}
interface Rules {
  actions: Rule[]; cards: Rule[]; effects: Rule[]; subs: { text: string; real_text: string }; deals: { text: string };
  limits: { text: string; max_multiplier: number; max_managers: number };
  incidents: { action: string; comes_with: string[] }[];
  squad_size: number; sub_cost: number; presets: Preset[];
  house_rule_ranges: Record<"worth" | "sub_cost" | "squad_size", Bounds>;
}
interface Bounds { min: number; max: number }
interface HouseRules {
  worth?: Record<string, number>; cards_out?: string[]; effects_out?: string[]; sub_cost?: number; squad_size?: number;
}
interface Preset { id: string; name: string; about: string; house_rules: HouseRules }
interface Listed extends Named { position: string; rating: number; expected?: number | null; form?: number[]; team?: string; sent_off?: boolean; replaced_by?: Named | null }
interface Team { name: string; footballers: Listed[] }
interface Footballer extends Listed { short: string; side: number; team: string; kit: Kit }
interface Draft extends ViewBase {
  you: string | null; footballers: Listed[]; order: string[];
  match: { home: string; away: string; status: string; suspended_for: string };
  pick: number | null; on_clock: string | null; deadline: string | null; pick_seconds: number;
  paused: { seconds_left: number } | null; picks: { manager: string; footballer: string; by: string }[];
  queue: string[]; selected: string | null; autopick: boolean; next_automatic: string; can_pick: boolean; can_pause: boolean;
}
interface Standing { manager: string; total: number; place: number | null; squad: string[] }
interface Form {
  id: string; points: number; booked: boolean; sent_off: boolean;
  effects: { effect: string; armed: boolean; text: string; count: number; of: number }[];
}
/** A ledger line, a notice or a moment of the match. Which members it has depends on its `kind`. */
interface GameNews {
  type?: "line" | "notice"; id: string; seq: number; at: number; minute: string; kind: string; manager: string; points: number;
  footballer: string; action: string; event?: string; card?: string; target?: string; off?: string; deal?: number;
  worth?: number; share?: number; capped?: boolean; multiplier?: number; previous_multiplier?: number;
  reverses?: string; reversed_kind?: string; effect?: string; reason?: string;
  effects?: { effect: string; factor: number }[]; cards?: { card: string; by: string; factor: number; play: number; effect?: string }[];
}
interface FeedRow { key: string; item: GameNews; lines: GameNews[]; isVoid?: boolean }
interface CardOrSub { card?: string; footballer?: string | null; call?: string | null; off?: string; on?: string }
interface PendingCommand extends CardOrSub { id: number; state: "pending" | "returned"; refusal: WhyNot }
interface CardMoves {
  card: string; playable: boolean; needs_target: boolean; targets: string[]; calls: string[]; refusal: WhyNot | null;
  blocked: { reason: string; footballers: string[] }[]; warps: { footballer: string; action: string; points: number }[];
}
interface GameView extends ViewBase {
  status: "waiting" | "live" | "finished" | "abandoned"; you: string | null; at: number; seed_hash: string | null;
  sheet: { home: Team; away: Team; kickoff?: string }; feed: { postponed: boolean; held?: boolean; speed: number };
  match: {
    phase: "scheduled" | "playing" | "interval" | "suspended" | "finished" | "abandoned";
    period: number; period_started_at: number; score: { home: number; away: number };
  };
  board: {
    seats: { manager: string; squad: string[]; hand_size: number; multiplier_until: number | null; extra_picks: string[] }[];
    cards: { card: string; effect: string; footballer: string; by: string; since: number; until: number; call: string | null }[];
    waits: Record<string, number>;
  };
  footballers: Form[]; age?: number; moments: GameNews[]; standings: Standing[]; winners: string[];
  hand: CardMoves[]; pending: PendingCommand[]; news: GameNews[];
  sub: { playable: boolean; refusal: WhyNot | null; cost: number; off: { footballer: string; loses: string | null }[]; on: string[] } | null;
}
interface Forecast {
  seq: number; chances: Record<string, number>; expected: Record<string, number>;
  history: { at: number; managers: Record<string, number> }[];
}
interface Game extends Stage {
  forecast?: Forecast;
  path: string;
  rules: Rules;
  /** What is shown, which may be held back. */
  view: GameView;
  /** What moves are made on. */
  latest: GameView;
  news: GameNews[];
  footballers: Record<string, Footballer>;
  /** `you` stands for the viewer's own name. */
  name(id: string, you?: string): string;
  form(id: string): Form;
  /** Seconds of play, running on between events. */
  now(): number;
  /** Whether `news` goes back to the game's start. */
  hasAllNews: boolean;
  /** Made on a screen that is held back, which shows each at its `seq`. */
  unseenMoves: (CardOrSub & { seq: number })[];
  /** As the room has it. */
  match(): RoomMatch | undefined;
  /** If the room scores the match. */
  own?: OwnMatchParts;
}
interface CardPaid { play: number; points: number }
interface FootballerPaid {
  footballer: string; points: number; actions: { action: string; count: number; points: number }[]; cards: CardPaid[];
}
interface CardEarnings { play: GameNews; points: Record<string, number> }
interface Receipts {
  managers: {
    manager: string; total: number; footballers: FootballerPaid[]; lost_gambles: CardPaid[];
    subs: { minute: string; off: string; on: string; points: number }[];
  }[];
  cards: CardEarnings[];
}
/** `isMine`: the viewer won outright. `lines` are for sharing. */
interface GameResult { headline: string; isMine?: boolean; picture: Child; lines?: string[] }
interface Outcome { minute: string; manager: string; card: string | null; points: Record<string, number> }
interface Recap {
  race: { at: number[]; totals: Record<string, number[]> }; plays: Outcome[];
  turning_point: { at: number; minute: string; manager: string; line: GameNews; from_behind: boolean } | null;
}

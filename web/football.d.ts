// The names that Totally Football's JSDoc uses. Replies list only what the client reads; /v1/openapi.json has all.

interface Room { star_draft: "open" | "locked" | null }

// Cards and rules
interface FootballerCard extends Named { position: string; stats: Record<string, number>; trait: string | null; star: boolean }
interface ActionCard extends Named { stat: string; value: number }
interface Described { name: string; text: string }
interface FootballRules {
  how_to_play: { title: string; text: string }[];
  limits: { duels: number; chaos_per_match: number };
  zones: Record<string, Described & { actions: Record<string, { to: string | null; penalty: number }> }>;
  actions: Record<string, Described & { stat: string; against: string }>;
  traits: Record<string, Described>;
  chaos_cards: Record<string, Described & { moments: string[] }>;
  moments: Record<string, string>; hints: Record<string, string>; refusals: Record<string, string>;
}

// The star draft
interface Star extends Listed { board: number; card: FootballerCard }
interface StarDraft extends Draft { board: number; boards: number; footballers: Star[]; starters: Star[] }
/** How a footballer stands in a draft, and the props of the button that selects him. `queued` counts from 1. */
type Offer = (id: string) => { taken?: string; queued: number; props: Props };
interface DraftBoard<V> {
  title: string;
  describe(view: V, id: string): { short: string; detail: Child };
  draw(view: V, offer: Offer): Child;
  /** Is told of each view before it is described or drawn. */
  changed(view: V, before: V | null): void;
  /** Why the viewer, who has picks to come, can have nobody who is on offer now. */
  idle?(view: V): string | false;
  tips?: import("./rtff_web/static/ui/coach.js").Tip[];
}

// A match
interface Move { type: string; footballer?: string; action?: string; card?: string; helps?: string; order?: string[]; on?: boolean }
interface Option { move: Move; worth: number }
interface ChaosPlay { manager: string; kind: string; helps: string; cancelled: boolean }
interface Sum {
  manager: string; footballer: string | null; stat: string; card: ActionCard | null; total: number;
  parts: { source: string; label: string; value: number }[];
}
interface Reckoning {
  number: number; action: string; attack: Sum; defence: Sum; chaos: ChaosPlay[]; leader: string | null;
  decided_by: "total" | "tie" | "home_advantage" | "red_card";
}
interface Side {
  manager: string; goals: number; keeper: string | null; available: string[]; discards: string[];
  action_cards: number; card_in: boolean; lasting: { stat: string; value: number }[];
}
interface MatchManager extends Named {
  role: "player" | "onlooker"; opted_in: boolean; auto_pass: boolean; away: boolean; chaos_plays_left: number;
}
interface MatchNews { seq: number; type: string; text: string; manager?: string; duel?: Reckoning; scored?: boolean }
interface DuelOutcome extends MatchNews { duel: Reckoning }
interface MatchView extends ViewBase {
  room: string; label: string; options: { move_seconds: number; window_seconds: number };
  period: string; stage: string; turn: number; duels_left: number; traits: boolean;
  managers: MatchManager[]; squads: Record<string, FootballerCard[]>; sides: Side[];
  ball: { manager: string; zone: string; carrier: string | null }; wins_ties: string | null;
  duel: Reckoning | null; last_duel: Reckoning | null; window: { pending: ChaosPlay[] } | null;
  waiting: Record<string, "move" | "window">; deadlines: Record<string, string>;
  shoot_out: { kicks: Record<string, boolean[]>; taker: string | null } | null;
  result: { shoot_out: Record<string, number> | null; winner: string | null } | null;
  you: { manager: string; action_cards: ActionCard[]; chosen_card: ActionCard | null; chaos_cards: { id: string; kind: string }[] } | null;
  legal: Option[]; unplayable: Record<string, string>; hint: string; news: MatchNews[];
}
interface Match extends Stage {
  view: MatchView;
  me?: MatchManager;
  /** The sides from left to right: a player's own is first. */
  ends: Side[];
  /** What is selected and not yet confirmed. `chaos` is whether the chaos hand is open. */
  choice: { ids: string[]; action?: string; chaos?: boolean; shownAt?: number };
  /** How the last duel ended. */
  outcome?: MatchNews;
  /** Whether that is so recent that it is still on show. */
  isFresh(): boolean;
  /** Whether the result may be told: the last duel has had its time. */
  isOver(): boolean;
  card(id?: string | null): FootballerCard;
  /** The legal moves of one type, the best first. */
  options(type: string): Option[];
  /** The click handler that makes a move. */
  play(move?: Move): Props["onclick"];
}

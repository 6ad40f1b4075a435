// A match that its room scores, as /v1/own-matches gives it.

interface PastedFootballer { name: string; number?: number | null; position: string; starter: boolean }
interface Understood {
  title: string | null; footballers: PastedFootballer[]; ignored: string[]; problems: string[]; line_up: string;
}
interface TypedTeam { name: string; line_up: string }
interface SavedTeam extends TypedTeam { id: string }
interface TypedMatch { home: TypedTeam; away: TypedTeam; competition?: string | null }

interface Scorer extends Named {
  role: "host" | "manager" | "spectator"; admitted: boolean; on_duty: boolean; away: boolean; footballers: string[];
}
interface PadButton { id: string; label: string; actions: string[]; big: boolean; keeper: boolean }
interface MatchEvent { type: string; footballer?: string; off?: string; on?: string; [member: string]: unknown }
interface Whistle { label: string; event: MatchEvent }
interface Tap {
  id: string; by: string; name: string; at: number; minute: string; label: string; events: MatchEvent[];
  same_as: string | null; undone_by: string | null; can_undo: boolean;
}
interface OwnMatchView extends ViewBase {
  you: string | null; match: { home: Team; away: Team; competition?: string }; status: string; news: Tap[];
  clock: { period: number; in_play: boolean; at: number; running_since: string | null; period_started_at: number };
  on_pitch: string[]; bench: string[]; holders: Record<string, string[]>;
  scorers: Scorer[]; referee: string | null; chosen_referee: string | null; sole_scorer: string | null;
  duties: { footballers: string[]; referee: boolean; host: boolean; can_score: boolean };
  whistles: Whistle[]; buttons: PadButton[];
}
/** What a phone keeps until the server has it: a tap with its `events`, or the undoing of one. */
interface Unsent {
  id: string; text: string; madeAt: number; events?: MatchEvent[]; undoes?: string;
  /** The path of its match, and who made it. */
  owner: string;
  refusal?: { code: string; detail: string };
}
type Outbox = ReturnType<typeof import("./rtff_web/static/own/outbox.js").openOutbox>;
/** One phone's part in scoring a match. */
interface Scoring {
  game: Game;
  path: string;
  /** Missing until the server has answered. */
  view: OwnMatchView;
  followed: Followed<OwnMatchView>;
  footballers: Record<string, Footballer>;
  outbox: Outbox;
  /** This phone's latest tap, unless it was undone. */
  last: Unsent | null;
  enter(label: string, ...events: MatchEvent[]): void;
  undo(id: string, text: string): void;
  /** `Goal: Ito` */
  describe(label: string, event: MatchEvent): string;
}
/** What such a match adds to a game's screens. */
interface OwnMatchParts { beside(screen: View): Child; padButton: View; afterFullTime: View }

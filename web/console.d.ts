// The console's shapes, as GET /v1/operator/matches/{id} gives them. Lists leave out the last seven members.

interface Watched {
  id: string;
  home: { name: string; goals: number };
  away: { name: string; goals: number };
  kickoff: string | null;
  status: "scheduled" | "postponed" | "live" | "suspended" | "finished" | "abandoned";
  health: "waiting" | "late" | "flowing" | "interval" | "stale" | "stopped" | "held" | "over";
  source: string;
  starts_on_lock: boolean;
  held: boolean;
  suspended: boolean;
  in_play: boolean;
  period: number;
  clock: number;
  at: number;
  delay_seconds: number;
  last_event_age: number | null;
  events: number;
  games: number;
  people: number;
  parked: number;
  sheet: Record<"home" | "away", { name: string; footballers: { id: string; name: string }[] }>;
  on_pitch: string[];
  can_come_on: string[];
  can_undo: string[];
  can_reopen: boolean;
  parked_events: object[];
  actions: Record<string, string[]>;
}

interface Growing {
  items: any[] | null;
  next: string;
  /** How many rows have come or gone while it was kept still. */
  unseen: number;
  isPointedAt: boolean;
  catchUp(): unknown;
  more(): Promise<void>;
}

// A club's rounds.
interface RoundPlace { manager: string; total: number; place: number }
interface RoundTable { code: string; number: number; status: string; managers: string[] }
interface RoundSummary {
  id: string; club: { code: string; name: string }; status: "open" | "playing" | "finished" | "void"; title: string;
  format: string; match: RoomMatch | null; draft_at: string; waiting_for: string | null; why_void: string | null;
}
interface ListedRound extends RoundSummary { managers: number; entered: boolean; table: string | null; result: RoundPlace | null }
interface RoundView extends RoundSummary, ViewBase {
  you: { id: string; admin: boolean; entered: boolean; table: string | null } | null;
  pick_seconds: number; house_rules: HouseRules; entries: Named[]; tables: RoundTable[]; board: RoundPlace[];
}
interface RoundFootballer extends Named { team: "home" | "away"; position: string; starter: boolean; rating: number }
interface RoundEntry { entered: boolean; wishes: string[]; autopick: boolean; footballers: RoundFootballer[] }
interface FollowedTeam { name: string; minutes_before: number }
interface RoundVisit { signal: AbortSignal; code: string; id: string }
interface Room { round: { id: string; club: string } | null }

// Clubs and their seasons.
interface ClubMember extends Named { admin: boolean; present: boolean; muted: boolean; banned: boolean }
interface ClubPreview {
  code: string; name: string; size: number; you: string | null; house_rules: HouseRules;
  can_join: boolean; why_not: WhyNot | null; can_watch: boolean; join_url: string;
}
interface ClubView extends ViewBase {
  code: string; name: string; size: number; you: ClubMember | null; house_rules: HouseRules;
  spectators: "read" | "watch" | "closed"; can_step_up: boolean; news: RoomNews[];
}
/** What a club's page gives to everything shown in it. */
interface ClubPage {
  api: Client;
  /** As in the address, which may be an old invitation. */
  code: string;
  path: string;
  club(): ClubView;
  turnTo(tab: string): void;
}
interface RoomNews { round?: string }
interface MyClub { code: string; name: string; size: number; admin: boolean }
interface MyNextRound {
  id: string; club: { code: string; name: string }; status: string; title: string; draft_at: string;
  waiting_for: "draft_at" | "line_ups" | "new_date" | null; entered: boolean; table: string | null;
}
interface SeasonTerms { title: string; ranked_by: "points" | "wins"; best_rounds: number | null }
interface Season extends SeasonTerms { number: number; ended_at: string | null; rounds: number; champions: SeasonRow[] }
interface SeasonRow {
  manager: string; name: string; place: number; played: number; counted: number; wins: number; total: number;
  best: number; form: (number | null)[];
}
interface SeasonBest { kind: "highest_total" | "biggest_win" | "winning_run"; value: number; managers: Named[]; round: string; title: string }
interface SeasonStandings { season: Season; bests: SeasonBest[]; items: SeasonRow[] }
interface Rivalry { opponent: string; name: string; won: number; drawn: number; lost: number }

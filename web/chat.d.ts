// Chat, and keeping order in it.

/** What `chatPanel` needs to know of a room or a club. */
interface Chat {
  /** Messages are sent to `PATH/messages`. */
  path: string;
  api: Client;
  items(): RoomNews[];
  /** How many of the latest are drawn, if not 200. */
  linesShown?: number;
  you(): string | null | undefined;
  /** The author as they are today, if that is known. */
  who?(item: RoomNews): { name?: string; avatar?: VNode } | undefined;
  /** Shown in place of the box. */
  whyNot?(): Child;
  /** Whether the reader may delete anybody's message. */
  isAdmin?(): boolean;
  /** More buttons for somebody else's message. */
  actions?(item: RoomNews): Child;
  above?(): Child;
}
interface RoomNews { message?: number; spectator?: boolean }
interface Room { absent_host: string | null; spectators: "chat" | "read" | "watch" | "closed"; muted: string[]; banned: Named[] }
interface Named { present?: boolean }
interface ChatReport {
  number: number; place: string; code: string; name: string; text: string;
  reporter: string | null; reason: string | null; reported_at: string;
}

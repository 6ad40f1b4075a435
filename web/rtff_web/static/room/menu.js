import { appPath, linkTo, shortLink } from "../core/address.js";
import { h } from "../core/dom.js";
import { go, lazy } from "../core/router.js";
import { guest } from "../core/session.js";
import { remindersItem } from "../reminders/item.js";
import { act, confirmed, openSheet } from "../ui/overlays.js";
import { menuItem } from "../ui/parts.js";
import { codeTiles, share } from "../ui/share.js";
import { holdSheet } from "./hold.js";

export async function transferSheet() {
  const room = /^\/j\/(\w+)/i.exec(appPath())?.[1];
  const { code, qr } = await guest.post("/v1/guests/me/transfers", { room });
  openSheet("Move your seat", () => [
    h("img.qr", { src: qr, alt: "QR code that moves your seat" }),
    codeTiles(code),
    h("p.centre", `Scan this on the other device, or enter the code at ${shortLink("/seat")}. It works once, for five minutes. Whoever uses it plays as you.`),
  ]);
}

/** @param {Seat} seat */
export function menuSheet(seat) {
  const { code, you, host, kind, status, competition, spectators, round } = seat.room();
  const leave = act(async () => {
    const text = status === "open" ? "Your seat is freed." : "Your game goes on without you, on a short clock. Rejoin from the home screen.";
    if (!(await confirmed("Leave this room?", text, "Leave"))) return;
    await guest.delete(`/v1/lobbies/${code}/members/me`);
    go("/");
  });
  const rules = () => openSheet("How to play", lazy(() => (kind === "rtff" ? import("../screens/rules.js") : import("../football/rules.js")), { seat }));
  openSheet(`Room ${code}`, () =>
    h(".list",
      round && menuItem("cup", "The board", "Every table of this round", { href: `/c/${round.club}/r/${round.id}` }),
      competition && menuItem("cup", "The competition", "Fixtures and results", { href: `/${seat.mode}/${code}/table` }),
      menuItem("book", "How to play", "The rules, and every card", { onclick: rules }),
      kind === "rtff" && menuItem("clock", "Match my TV", "Hold this screen back to a late picture", { onclick: () => holdSheet(code) }),
      you && you === host && menuItem("whistle", "People and spectators", "Mute, remove, and choose who may watch",
        { onclick: act(async () => (await import("./people.js")).peopleSheet(seat)) }),
      spectators !== "closed" && menuItem("tv", "TV view", shortLink(`/tv/${code}`), { href: `/tv/${code}`, target: "_blank" }),
      spectators !== "closed" && menuItem("eye", "Invite spectators", "They see no hands", { onclick: () => share("Watch our game", linkTo(`/watch/${code}`)) }),
      you && remindersItem(),
      you && menuItem("phone", "Move to another device", "Take your seat with you", { onclick: act(transferSheet) }),
      you && menuItem("leave", "Leave the room", "", { onclick: leave })));
}

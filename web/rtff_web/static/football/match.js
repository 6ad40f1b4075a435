// Follows one match, for a player, an onlooker or a spectator.
import { clubButton } from "../club/from-room.js";
import { buzz } from "../core/device.js";
import { h, tick } from "../core/dom.js";
import { follow } from "../core/stream.js";
import { isOneMatch } from "../room/setup.js";
import { act, showTurn, toast } from "../ui/overlays.js";
import { failure, loading, loadStyles } from "../ui/parts.js";
import { clockNotice, tips } from "./advice.js";
import { commentary, pitch, score, squad } from "./board.js";
import { loadRules } from "./cards.js";
import { centre, lastDuel, outcomes } from "./duel.js";
import { dock, myTurn } from "./moves.js";

// A duel that no window held open would otherwise be gone before it was read.
const OUTCOME_MS = 3000;

/** @param {Stage} stage */
export default async function playMatch(stage) {
  await Promise.all([loadRules(), loadStyles("/football/match.css")]);
  const path = `/v1/duels/${stage.code}`;
  const send = (/** @type {Move} */ move) => stage.api.post(`${path}/moves`, move);
  let [sentSeq, outcomeUntil, decision] = [0, 0, ""];
  const made = new Set();

  const match = /** @type {Match} */ ({
    ...stage,
    card: (id) => Object.values(match.view.squads).flat().filter((each) => each.id === id)[0],
    options: (type) => match.view.legal.filter((each) => each.move.type === type).sort((a, b) => (b.worth ?? 0) - (a.worth ?? 0)),
    isFresh: () => performance.now() < outcomeUntil && !match.choice.ids[0],
    isOver: () => !!match.view.result && !match.isFresh(),
    play: (move) => act(async () => {
      if (!move || match.view.seq < sentSeq) return;
      made.add(move.type);
      // A pass that comes too late has had its way.
      sentSeq = (await send(move).catch((error) => move.type === "pass" && error.status === 409 ? { seq: 0 } : Promise.reject(error))).seq;
    }),
  });

  const followed = follow(stage.api, path, stage.signal, (/** @type {MatchView} */ view, news, before) => {
    const me = view.you?.manager ?? "";
    match.view = view;
    match.me = view.managers.find((each) => each.id === me);
    match.ends = view.sides[1].manager === me ? [...view.sides].reverse() : view.sides;
    match.outcome = outcomes(view.news).at(-1);
    const missed = news.filter((item) => item.type === "timed_out" && item.manager === me).at(-1);
    if (before && missed) toast(clockNotice(missed, match, before), "bad");
    const wait = view.waiting[me];
    if (view.duel && (wait || view.duel.leader || view.stage === "roll" || view.stage === "reaction")) outcomeUntil = 0;
    else if (news.some((item) => item.duel)) outcomeUntil = performance.now() + OUTCOME_MS;
    const was = decision;
    decision = `${view.turn} ${wait} ${match.me?.opted_in}`;
    if (decision === was) return;
    match.choice = { ids: [] };
    if (wait || view.result) scrollTo(0, 0);
    if (wait === "move" || view.hint === "reaction") buzz([80]);
  });

  const tip = tips(match, made);
  showTurn(stage.signal, () => match.view && myTurn(match));
  tick(stage.signal);
  // No window should wait for an onlooker who has walked off.
  stage.signal.addEventListener("abort", () => match.me?.role === "onlooker" && match.me.opted_in && !match.view.result
    && send({ type: "opt_in", on: false }).catch(() => {}));

  return () => followed.error ? failure(followed.error) : !match.view ? loading()
    : h(".page.football", stage.bar(isOneMatch(stage.room()) ? "Totally Football" : match.view.label), score(match), lastDuel(match), pitch(match), centre(match),
        match.isOver() && clubButton(stage), commentary(match),
        match.ends.map((side) => squad(match, side)), dock(match, tip()));
}

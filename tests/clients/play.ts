// Both games, played through `api.d.ts`, which openapi-typescript has just generated.
// play.py does the same in Python.

import { EventSourceParserStream } from "eventsource-parser/stream";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

declare const process: { env: { RTFF_URL: string; OPERATOR_TOKEN: string; MATCH: string } };
type Schemas = components["schemas"];
type Phone = ReturnType<typeof phone>;
type Reply<T> = { data?: T; error?: Schemas["Problem"] };
type Views = {
  drafts: Schemas["DraftState"];
  "star-drafts": Schemas["StarDraftState"];
  games: Schemas["GameState"];
  duels: Schemas["DuelState"];
};

// The other phone's move can end a decision while ours is on its way.
const TOO_LATE = ["stale_move", "no_window", "match_over"];

// These only have to compile.
({}) satisfies Schemas["NewRoom"] & Schemas["ReplayBody"] & Schemas["LobbyBotsBody"];
"a_new_kind" satisfies (Schemas["GameNotice"] & Schemas["RoomNews"] & Schemas["DraftNews"])["kind"];
// @ts-expect-error An attack names a footballer and an action.
({ type: "attack", turn: 1 }) satisfies Schemas["DuelChoice"];

function phone(token = "") {
  const headers = { Authorization: `Bearer ${token}` };
  return createClient<paths>({ baseUrl: process.env.RTFF_URL, headers });
}

async function ok<T>(call: Reply<T> | Promise<Reply<T>>): Promise<T & {}> {
  const { data, error } = await call;
  if (!data) throw new Error(JSON.stringify(error));
  return data;
}

/** The view after each event. */
async function* follow<Kind extends keyof Views>(client: Phone, kind: Kind, code: string) {
  const path = `/v1/${kind as keyof Views}/{code}/stream` as const;
  const body = await ok(client.GET(path, { params: { path: { code } }, parseAs: "stream" }));
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  let view = {} as Views[Kind];
  for await (const { event, data } of events) {
    view = { ...(event === "state" ? {} : view), ...JSON.parse(data) };
    yield view;
  }
}

async function until<View>(views: AsyncIterator<View>, wanted: (view: View) => boolean): Promise<View> {
  for (let next = await views.next(); !next.done; next = await views.next()) {
    if (wanted(next.value)) return next.value;
  }
  throw new Error("the stream ended");
}

async function draft(client: Phone, kind: "drafts" | "star-drafts", code: string) {
  for await (const view of follow(client, kind, code)) {
    if (view.status === "locked") return;
    if (view.can_pick && view.pick) {
      const body = { pick: view.pick, footballer: view.available[0].id };
      await ok(client.POST(`/v1/${kind}/{code}/picks`, { params: { path: { code } }, body }));
    }
  }
}

async function start([host, other]: Phone[], body: Schemas["NewRoom"]) {
  const { code } = await ok(host.POST("/v1/lobbies", { body }));
  const params = { path: { code } };
  await ok(other.POST("/v1/lobbies/{code}/members", { params }));
  await ok(host.POST("/v1/lobbies/{code}/start", { params }));
  return { code, params };
}

async function rtff(people: Phone[], operator: Phone, id: string) {
  const push = (...events: Schemas["MatchEvent"][]) =>
    ok(operator.POST("/v1/matches/{id}/events", { params: { path: { id } }, body: { events } }));

  const { code, params } = await start(people, { match_id: id, pick_seconds: 120 });
  await Promise.all(people.map((each) => draft(each, "drafts", code)));
  const [ann] = people;
  const views = follow(ann, "games", code);
  await views.next();
  await push({ type: "period_started", id: "1", at: 0, period: 1 });
  const { sub } = await until(views, (view) => view.hand.some((card) => card.playable));
  if (!sub) throw new Error("no sub is offered");

  const [on] = sub.on;
  await ok(ann.POST("/v1/games/{code}/subs", { params, body: { off: sub.off[0].footballer, on } }));
  await push({ type: "action", id: "2", at: 5, footballer: on, action: "goal" });
  const { hand } = await until(views, (view) =>
    view.news.some((each) => each.type === "line" && each.action === "goal"),
  );
  const [{ card, targets, calls }] = hand.filter((each) => each.playable);
  const body = { card, footballer: targets[0], call: calls[0] };
  await ok(ann.POST("/v1/games/{code}/plays", { params, body }));
  await push({ type: "full_time", id: "3", at: 60 });
  const { standings } = await until(views, (view) => view.status === "finished");
  await views.return();
  return { code, standings };
}

async function totallyFootball(people: Phone[]) {
  const clocks = { pick_seconds: 120, move_seconds: 120, window_seconds: 0 };
  const { code, params } = await start(people, { kind: "totally-football", ...clocks });

  async function plays(client: Phone) {
    await draft(client, "star-drafts", code);
    // Only the phone that made the last pick can be sure that the match is there already.
    while ((await client.GET("/v1/duels/{code}", { params })).response.status === 404) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    let movedAt = 0;
    for await (const view of follow(client, "duels", code)) {
      if (view.status === "finished") return view.result;
      if (view.seq >= movedAt && view.you && view.you.manager in view.waiting) {
        const body = view.legal[0].move;
        const reply = await client.POST("/v1/duels/{code}/moves", { params, body });
        if (!TOO_LATE.includes(reply.error?.code ?? "")) movedAt = (await ok(reply)).seq;
      }
    }
    throw new Error("the stream ended before the match did");
  }

  const [result] = await Promise.all(people.map(plays));
  return { code, result };
}

const signIn = async (name: string) => (await ok(phone().POST("/v1/guests", { body: { name } }))).token;
const token = await signIn("Ann");
const people = [phone(token), phone(await signIn("Bo"))];
const game = await rtff(people, phone(process.env.OPERATOR_TOKEN), process.env.MATCH);
console.log(JSON.stringify({ token, game, duel: await totallyFootball(people) }));

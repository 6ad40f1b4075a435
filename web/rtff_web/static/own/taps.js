// Who entered what, what this phone has yet to send, and undoing either.
import { h } from "../core/dom.js";
import { act, confirmed, openSheet } from "../ui/overlays.js";
import { icon } from "../ui/parts.js";
import { isolate } from "../ui/text.js";

// As many as a view starts with.
const FIRST_PAGE = 50;

/** @param {unknown[]} taps */
const counted = ({ length }) => (length === 1 ? "1 tap" : `${length} taps`);

/**
 * Nothing, while taps go through as they are made.
 * @param {Scoring} scoring
 */
export function unsentNote(scoring) {
  const { outbox } = scoring;
  const [waiting, refused] = [outbox.isStalled() ? outbox.waiting() : [], outbox.refused()];
  const facts = [
    waiting[0] && `${counted(waiting)} waiting for signal`,
    refused[0] && `${counted(refused)} not taken`,
  ].filter(Boolean);
  const onclick = () => tapsSheet(scoring);
  return (
    facts[0] &&
    h("button.note.warn.unsent", { onclick }, icon("offline"), h("span.grow", facts.join(", ")), icon("next"))
  );
}

/** @param {Scoring} scoring */
export function tapsSheet(scoring) {
  const { game, outbox, path } = scoring;
  /** @type {Tap[] | undefined} */
  let earlier;
  const loadEarlier = act(async () => {
    earlier = (await game.api.get(`${path}?since=0`)).news;
  });

  const reopen = act(async () => {
    const text = "The result is withdrawn and everybody is told. Correct it, then blow for full time again.";
    if (await confirmed("Reopen the match?", text, "Reopen")) scoring.enter("Reopen", { type: "reopened" });
  });

  /** @type {(verb: string, text: string, onclick: () => void) => VNode} */
  const button = (verb, text, onclick) =>
    h("button.btn.small", { "aria-label": `${verb} ${text}`, onclick }, verb);

  /** @param {Unsent} tap */
  const unsent = ({ id, text, refusal, undoes }) =>
    h(
      "li.item",
      { key: id },
      h(
        "span.grow",
        h("b", text),
        h("small", refusal ? h("span.loss", refusal.detail) : "Waiting to be sent"),
      ),
      refusal
        ? [button("Retry", text, () => outbox.retry(id)), button("Drop", text, () => outbox.remove(id))]
        : !undoes && button("Undo", text, () => scoring.undo(id, text)),
    );

  /** @param {Tap} tap */
  function entered({ id, name, minute, label, events, same_as, undone_by, can_undo }) {
    const text = scoring.describe(label, events[0]);
    const facts = [isolate(name), same_as && "counted once", undone_by && `undone by ${isolate(undone_by)}`];
    const isUndoing = outbox.waiting().some((each) => each.undoes === id);
    const canUndo = can_undo && !isUndoing && events[0].type !== "full_time";
    return h(
      "li.item",
      { key: id },
      h("time", `${minute}′`),
      h("span.grow", h(undone_by ? "s" : "b", text), h("small", facts.filter(Boolean).join(" · "))),
      canUndo && button("Undo", text, () => scoring.undo(id, text)),
    );
  }

  openSheet("Who entered what", () => {
    const { news, status, duties } = scoring.view;
    // A tap that changes comes again.
    const byId = new Map([...(earlier ?? []), ...news].map((tap) => [tap.id, tap]));
    const taps = [...byId.values()].sort((a, b) => a.at - b.at).reverse();
    const here = [...outbox.waiting().reverse(), ...outbox.refused()].filter((tap) => !byId.has(tap.id));
    return [
      status === "finished" && duties.host && h("button.btn", { onclick: reopen }, "Reopen the match"),
      h("ol.list.taps", here.map(unsent), taps.map(entered)),
      !here[0] && !taps[0] && h("p.note", "Nothing has been entered yet."),
      !earlier && news.length >= FIRST_PAGE && h("button.btn", { onclick: loadEarlier }, "Show earlier taps"),
    ];
  });
}

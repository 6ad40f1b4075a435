// Who scores for whom: handing duties on, a spectator's offer, and the host's choices.
import { h } from "../core/dom.js";
import { guest, me, signIn } from "../core/session.js";
import { nameField } from "../ui/name-field.js";
import { act, openSheet } from "../ui/overlays.js";
import { isolate } from "../ui/text.js";

/** @param {Scoring} scoring */
export function scorersSheet(scoring) {
  const { path, game } = scoring;

  const offer = act(async ({ name }) => {
    await signIn(name);
    await guest.post(`${path}/scorers`, { room: game.room().code, name });
  });

  /** @param {Scorer} scorer */
  function dutiesOf({ id, admitted, on_duty, away, footballers }) {
    if (!admitted) return "Waiting for the host to let them score";
    if (!on_duty) return "Off duty";
    const all = footballers.map((each) => isolate(scoring.footballers[each].short));
    if (id === scoring.view.referee) all.push("the whistle");
    return [away && "Away", all.join(", ")].filter(Boolean).join(" · ") || "No duties";
  }

  /** @param {Scorer} scorer */
  function row(scorer) {
    const { you, duties } = scoring.view;
    const { id, name, admitted, on_duty, role } = scorer;
    /** @type {(verb: string, change: object) => VNode} */
    function button(verb, change) {
      const onclick = act(() => guest.patch(`${path}/scorers/${id}`, change));
      return h("button.btn.small", { "aria-label": `${verb}: ${name}`, onclick }, verb);
    }
    return h(
      "li.item",
      { key: id },
      h("span.grow", h("b", isolate(name), id === you && " (you)"), h("small", dutiesOf(scorer))),
      admitted &&
        (duties.host || id === you) &&
        button(on_duty ? "Hand on" : "Take duty", { on_duty: !on_duty }),
      duties.host && role === "spectator" && button(admitted ? "Remove" : "Let in", { admitted: !admitted }),
    );
  }

  /** @type {(label: string, member: string, chosen: string | null, otherwise: string) => VNode} */
  function appointment(label, member, chosen, otherwise) {
    const willing = scoring.view.scorers.filter((each) => each.admitted && each.on_duty);
    const oninput = act((_, select) => guest.patch(`${path}/duties`, { [member]: select.value || null }));
    return h(
      "label.field",
      h("span", label),
      h(
        "select",
        { value: willing.some(({ id }) => id === chosen) ? chosen : "", oninput },
        [{ id: "", name: otherwise }, ...willing].map(({ id, name }) =>
          h("option", { key: id, value: id }, name),
        ),
      ),
    );
  }

  openSheet("Scorers", () => {
    const { scorers, duties, chosen_referee, sole_scorer } = scoring.view;
    return [
      h(
        "p.muted",
        "Each phone scores a rival’s footballers. Duties pass on while a phone is away or off duty.",
      ),
      h("ul.list.scorers", scorers.map(row)),
      duties.host && [
        appointment("Whistles and substitutions", "referee", chosen_referee, "The host"),
        appointment("Footballers", "sole_scorer", sole_scorer, "Shared out among all"),
      ],
      !scorers.some(({ id }) => id === me()?.id) &&
        h("form.stack", { onsubmit: offer }, nameField(), h("button.btn.primary", "Offer to keep score")),
    ];
  });
}

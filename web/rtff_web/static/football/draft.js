import { h } from "../core/dom.js";
import { drafting } from "../room/drafting.js";
import { loadStyles } from "../ui/parts.js";
import { footballerCard, loadRules, surname, traitText } from "./cards.js";

/** @param {Stage} stage */
export default async function starDraft(stage) {
  await Promise.all([loadRules(), loadStyles("/css/draft.css")]);
  const { traits } = stage.room().options;

  /** @param {StarDraft} view @param {string} id */
  function describe(view, id) {
    const [{ card }] = view.footballers.filter((each) => each.id === id);
    return { short: surname(card), detail: [h("b", card.name), traits && card.trait && ` · ${traitText(card.trait)}`] };
  }

  /** @param {StarDraft} view @param {Offer} offer */
  const draw = (view, offer) => [
    h("h2.eyebrow", view.boards > 1 && `Board ${view.board} of ${view.boards} · `, "Four stars each"),
    h(".spread.stars", view.footballers.filter((star) => star.board === view.board).map(({ id, card }) => {
      const { taken, queued, props } = offer(id);
      return h("button.pick", props, footballerCard(card, traits),
        taken ? h("span.taker", stage.avatar(taken), h("b.clip", stage.name(taken))) : queued > 0 && h("span.badge", queued));
    })),
    view.you && [
      h("h2.eyebrow", "Your squad"),
      h(".spread", [...view.footballers.filter(({ id }) => offer(id).taken === view.you), ...view.starters].map(({ card }) => footballerCard(card, traits))),
    ],
  ];

  return drafting(stage, `/v1/star-drafts/${stage.code}`, { title: "Star draft", describe, draw });
}

import { h } from "../core/dom.js";
import { drafting } from "../room/drafting.js";
import { toast } from "../ui/overlays.js";
import { loadStyles } from "../ui/parts.js";
import { footballerCard, loadRules, surname, traitText } from "./cards.js";

const TIPS = [{ id: "stars", text: "Take turns to add stars to your squad. In a duel the higher number wins: pass against intercept, dribble against tackle, shoot against save." }];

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
    h("h2.eyebrow", view.boards > 1 ? `Board ${view.board} of ${view.boards} · Two stars each from this board` : "Four stars each"),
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

  /** @param {StarDraft} view @param {StarDraft | null} before */
  function changed(view, before) {
    if (!before || view.board === before.board) return;
    toast(`Board ${view.board}: new stars, and the order is reversed`);
    scrollTo(0, 0);
  }

  /** Every star face up is picked before the next board is turned. @param {StarDraft} view */
  const idle = ({ order, picks, footballers, you, board }) =>
    order.indexOf(you ?? "", picks.length) >= footballers.length && `You have your stars from this board. Board ${board + 1} opens when it is empty.`;

  return drafting(stage, `/v1/star-drafts/${stage.code}`, { title: "Star draft", describe, draw, changed, idle, tips: TIPS });
}

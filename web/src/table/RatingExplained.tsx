import type { Ladder, Match, RatingChange } from "../api/types";
import { TierBadge } from "../art/TierBadge";
import { scoreUnit } from "../state/hall";
import { counted, signed, whole } from "../wording";
import "./rating.css";

function tierChange({ tier, tier_before }: RatingChange, { tiers }: Ladder): string | null {
  if (tier === tier_before) return null;
  const height = (name: string | null) => tiers.findIndex((known) => known.name === name);
  return `${height(tier) > height(tier_before) ? "Up" : "Down"} to ${tier}`;
}

function placementNews({ k, placement_left }: RatingChange, { model }: Ladder): string | null {
  if (placement_left > 0) return `Placement: ${counted(placement_left, "match", "matches")} left.`;
  const wasPlacing = model.kind === "elo" && k === model.placement_k && k !== model.k;
  return wasPlacing ? "Placement is complete." : null;
}

function working({ k, result, expected }: RatingChange): string {
  if (k === null) return "The less expected a result, the further it moves your rating.";
  const outcome = { 0: "A loss", 0.5: "A draw", 1: "A win" }[result] ?? "Your place";
  const counts = Number(result.toFixed(2));
  const sum = `${k} × (${counts} − ${expected.toFixed(2)})`.replaceAll(" ", "\u00a0");
  return `${outcome} counts ${counts} and the most at stake (K) was ${k}, so the change is ${sum}.`;
}

export function RatingExplained(props: { match: Match; rating: RatingChange; ladder: Ladder }) {
  const { match, rating, ladder } = props;
  const change = rating.after - rating.before;
  const news = tierChange(rating, ladder);
  const placement = placementNews(rating, ladder);
  const larger = ladder.model.kind === "elo" && ladder.model.placement_k > ladder.model.k;
  return (
    <section class="rating-explained" aria-label="Rating">
      <div class="rating-figures">
        {rating.tier !== null && <TierBadge ladder={ladder} tier={rating.tier} size={48} />}
        <p>
          <small data-news={news !== null}>{rating.tier === null ? "Rating" : (news ?? rating.tier)}</small>
          <span class="quiet">{whole(rating.before)} → </span>
          <b>{whole(rating.after)}</b> {scoreUnit(ladder.id)}
        </p>
        <span class="score-change" data-sign={Math.sign(change)}>
          {signed(change)}
        </span>
      </div>
      <p>
        {match.seats.length === 2 ? "Your opponent was rated" : "Your opponents averaged"}{" "}
        {whole(rating.opponents)}, so your expected chance was {Math.round(rating.expected * 100)}%.{" "}
        {working(rating)}
      </p>
      {placement !== null && (
        <p>
          <strong>{placement}</strong>{" "}
          {larger && rating.placement_left > 0 && "Until then, changes are larger."}
        </p>
      )}
    </section>
  );
}

"""What has been learnt of a key's plan and quota. It is stored, so every worker spends from the same one."""

from dataclasses import dataclass, replace

from rtff_feed_ingest.providers.snapshots import FreePlan, Quota

DAY = 86_400


@dataclass(frozen=True)
class Plan:
    is_free: bool = False
    quota_left: int | None = None
    quota_limit: int | None = None
    renews_at: float = 0

    def at(self, now: float) -> "Plan":
        """With its quota renewed, if that was due. A free plan's day ends at midnight UTC."""
        if now < self.renews_at:
            return self
        return replace(self, quota_left=self.quota_limit, renews_at=now - now % DAY + DAY)

    def after(
        self, requests: int, quota: Quota | None, was_refused: bool, free: FreePlan | None, now: float
    ) -> "Plan":
        """After a turn. Where the provider does not say what is left, the requests are counted."""
        plan = self.at(now)
        if quota:
            # A key whose limit has changed is on another plan.
            is_free = plan.is_free and quota.limit in (None, plan.quota_limit)
            plan = Plan(is_free, quota.left, quota.limit or plan.quota_limit, now + quota.resets_in)
        elif plan.quota_left is not None:
            plan = replace(plan, quota_left=max(plan.quota_left - requests, 0))
        if free and was_refused and plan.quota_limit is None:
            plan = replace(plan, quota_left=free.requests_a_day - requests, quota_limit=free.requests_a_day)
        if free and plan.quota_limit and (was_refused or plan.quota_limit <= free.requests_a_day):
            plan = replace(plan, is_free=True)
        return plan

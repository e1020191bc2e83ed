"""What is asked of an ensemble."""

import msgspec

from cca_toolkit._errors import UsageError

VOTE, STACK, PER_CLASS = METHODS = ("vote", "stack", "per-class")
TOP = 20


class Recipe(msgspec.Struct, kw_only=True, frozen=True):
    method: str | None = None
    target: str | None = None
    min_precision: float | None = None
    min_recall: float | None = None
    top: int = TOP
    soft: bool = False
    diverse: bool = False

    @property
    def has_goal(self) -> bool:
        return self.min_precision is not None or self.min_recall is not None

    def checked(self) -> "Recipe":
        """With its method filled in."""
        method = self.method or (VOTE if self.soft or self.diverse else STACK)
        if method not in METHODS:
            raise UsageError(f"{method!r} is not a method. Choose among {', '.join(METHODS)}.")
        if (self.soft or self.diverse) and method != VOTE:
            raise UsageError(f"--soft and --diverse are ways to vote. Drop them, or --method {method}.")
        if self.top < 1:
            raise UsageError(f"--top {self.top} leaves no run. Give 1 or more.")
        if self.has_goal and self.target is None:
            raise UsageError("a precision or recall to aim at needs its label. Name it with --target.")
        for goal in (self.min_precision, self.min_recall):
            if goal is not None and not 0 < goal <= 1:
                raise UsageError(f"{goal:g} is no precision or recall. Give a share above 0 and up to 1, such as 0.9.")
        return msgspec.structs.replace(self, method=method)

"""A measured figure, and its target if it has one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = "".join(
            f" (target: {word} {bound:g})" for word, bound in bounds.items() if bound is not None
        )
        return f"{self.name}: {self.value:.2f} {self.unit}{target}{' MISSED' * self.missed}"

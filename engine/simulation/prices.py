"""--price and --max-cost: each model's prices, and whether a cap can be kept."""

import logging
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from engine.settings.schema import AUDIO_PRICES, MODEL_GROUPS, TEXT_PRICES, Settings, normalised
from engine.simulation.agents.registry import agent_kind
from engine.simulation.ledger import FileLedger
from engine.simulation.plan import Plan
from packs.inputs.errors import BadInput, unknown

logger = logging.getLogger(__name__)

_TEXT = ("input_price", "output_price", "cached_price")
_AUDIO = tuple(f"audio_{name}" for name in _TEXT)
_NUMBERS = r"\$?\d{1,9}(?:\.\d{0,9})?|\$?\.\d{1,9}"
_RATES = rf"(?:{_NUMBERS})(?:/(?:{_NUMBERS})){{1,2}}"
_PRICE = re.compile(rf"(.+?)=({_RATES})(?:,audio=({_RATES}))?", re.IGNORECASE)

_Prices = dict[str, float | None]  # by the names of their settings


def priced(every: Sequence[Settings], options: Sequence[str]) -> list[Settings]:
    """The settings of a command's calls, each with the --price of its agent, its caller and its judge."""
    prices = dict(map(_parse, options))
    if len(prices) < len(options):
        raise BadInput("--price is given twice for one model")
    names = dict.fromkeys(name for settings in every for name in _models(settings).values())
    if stray := next((model for model in prices if model not in names), None):
        raise BadInput(f"--price: {unknown('model', stray, names)}")
    for group in MODEL_GROUPS:
        _require_unshared(group, [each for each in every if _models(each)[group] not in prices])
    return [_with_prices(settings, prices) for settings in every]


def _models(settings: Settings) -> dict[str, str]:
    """The names of the agent, the caller and the judge, by their group of settings."""
    return {
        "llm": normalised(settings.agent),
        "caller_llm": settings.caller.remote_model or settings.caller.model,
        "judge": settings.judge.model,
    }


def _needed_prices(settings: Settings, group: str) -> tuple[str, ...]:
    if group == "llm":
        return agent_kind(settings.agent).prices
    return TEXT_PRICES if _models(settings)[group].startswith("openai:") else ()


def _require_unshared(group: str, every: Sequence[Settings]) -> None:
    """A price that is given as a setting may apply to only one model."""
    sharing = {}
    for settings in every:
        prices = _needed_prices(settings, group)
        if prices and any(getattr(getattr(settings, group), name) is not None for name in _TEXT):
            sharing[_models(settings)[group]] = prices
    if len(sharing) > 1:
        one, other, *_ = sharing
        raise BadInput(
            f"{group}.input_price and {group}.output_price would be applied to both {one} and "
            f"{other}. Give each its own: {_examples(sharing)}"
        )


def _with_prices(settings: Settings, prices: Mapping[str, _Prices]) -> Settings:
    changed = {}
    for group, model in _models(settings).items():
        if model in prices:
            own = getattr(settings, group)
            known = {name: price for name, price in prices[model].items() if hasattr(own, name)}
            changed[group] = own.model_copy(update=known)
    return settings.model_copy(update=changed) if changed else settings


def _missing_prices(plans: Iterable[Plan]) -> dict[str, tuple[str, ...]]:
    """The billed models that lack a price, each with the prices that it needs."""
    return {
        model.name: model.prices
        for plan in plans
        for model in plan.billed_models
        if any(getattr(model.settings, name) is None for name in model.prices)
    }


def run_ledger(folder: Path, plans: Sequence[Plan], cap: float | None) -> FileLedger | None:
    """None unless some model is billed, and each that is has its prices."""
    is_priced = any(plan.billed_models for plan in plans) and not _missing_prices(plans)
    return FileLedger(folder.absolute(), cap) if is_priced else None


def require_priced(plans: Sequence[Plan], cap: float | None) -> None:
    if cap is None:
        return
    if not math.isfinite(cap):
        raise BadInput(f"--max-cost takes a number of dollars, not {cap}")
    if missing := _missing_prices(plans):
        raise BadInput(
            f"--max-cost cannot work without prices, in dollars for a million tokens: {_examples(missing)}"
        )
    for plan in plans:
        plan.agent.validate_cap(plan.settings)
    if agent := next((plan.agent for plan in plans if plan.agent.hides_cost and not plan.replies), None):
        unseen = f"--max-cost cannot see what a {agent.kind}: agent spends"
        if not any(plan.billed_models for plan in plans):
            raise BadInput(f"{unseen}, and nothing else here costs money")
        logger.warning(f"{unseen}, and counts only openai: and realtime: models")


def _parse(text: str) -> tuple[str, _Prices]:
    found = _PRICE.fullmatch(re.sub(r"\s*([=/,])\s*", r"\1", text.strip()))
    if not found:
        raise BadInput(
            "--price takes MODEL=INPUT/OUTPUT or MODEL=INPUT/OUTPUT/CACHED, in dollars for a million tokens, "
            f"such as openai:gpt-4.1=2/8/0.5 or realtime:gpt-realtime=4/16,audio=32/64, not '{text[:100]}'"
        )
    prices: _Prices = dict.fromkeys(_TEXT + _AUDIO)
    for names, rates in ((_TEXT, found[2]), (_AUDIO, found[3])):
        numbers = rates.replace("$", "").split("/") if rates else ()
        prices |= dict(zip(names, map(float, numbers), strict=False))
    return normalised(found[1]), prices


def _examples(models: Mapping[str, Sequence[str]]) -> str:
    return " ".join(
        f"--price {name}=INPUT/OUTPUT" + ",audio=INPUT/OUTPUT" * (AUDIO_PRICES[0] in prices)
        for name, prices in models.items()
    )

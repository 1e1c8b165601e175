"""Every kind of agent, found by the word before the colon in its name."""

from engine.settings.schema import normalised
from engine.simulation.agents import chat, live
from engine.simulation.agents.base import AgentSpec
from packs.inputs.errors import BadInput, unknown

AGENT_KINDS: dict[str, type[AgentSpec]] = {
    "rules": chat.RulesAgent,
    "oracle": chat.OracleAgent,
    "openai": chat.OpenAIAgent,
    "local": chat.LocalAgent,
    "twilio": live.TwilioAgent,
    "realtime": live.RealtimeAgent,
    "python": chat.PythonAgent,
    "idle": chat.IdleAgent,
}


def agent_kind(name: str) -> type[AgentSpec]:
    """Loads nothing. An unknown name gets the base class, which is unbilled and needs consent."""
    return AGENT_KINDS.get(normalised(name).partition(":")[0], AgentSpec)


def load_agent(name: str, pack: str) -> AgentSpec:
    kind, (word, colon, target) = agent_kind(name), normalised(name).partition(":")
    if kind is AgentSpec or (colon and ":" not in kind.usage):
        raise BadInput(unknown("agent", name, [each.usage for each in AGENT_KINDS.values()]))
    if ":" in kind.usage and not target:
        what = "address" if kind.usage.endswith("URL") else "model"
        raise BadInput(f"agent '{name}' names no {what}: it should be {kind.usage}")
    if kind.only_pack not in (None, pack):
        *others, last = (each.usage for each in AGENT_KINDS.values() if each.only_pack in (None, pack))
        raise BadInput(
            f"the {word} agent knows only the {kind.only_pack} pack. "
            f"For {pack}, use --agent {', '.join(others)} or {last}"
        )
    return kind.load(normalised(name))

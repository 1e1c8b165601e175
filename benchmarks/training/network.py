"""The dialogue model in PyTorch, and its loss. audio/models/dialogue/model.py is the same network."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.helpers import disable_input_dtype_casting
from tokenizers import Encoding
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize, pad
from torch.nn.utils.rnn import pad_sequence

from audio.models.dialogue.labels import ACTS, RELATIONS, TAGS
from benchmarks.training.batches import IGNORED, Batch

_SMOOTHING = 0.01


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        sizes = {"start": 1, "act": len(ACTS), "tag": len(TAGS), "relation": len(RELATIONS)}
        for name, size in sizes.items():
            self.add_module(name, nn.Linear(width, size))
        # These start as the identity, so that links start from the base model's own similarity.
        for name, size in {"target": width, "span": width + 1, "segment": width + 1}.items():
            self.add_module(name, layer := nn.Linear(width, size))
            nn.init.eye_(layer.weight)
            nn.init.zeros_(layer.bias)
        self.scale, self.none = nn.Parameter(torch.tensor([20.0])), nn.Parameter(torch.tensor([7.0]))


class Network(nn.Module):
    def __init__(self, base: Any, rank: int) -> None:
        super().__init__()
        lora = LoraConfig(r=rank, lora_alpha=rank, target_modules=["query", "key", "value", "dense"])
        self.base = inject_adapter_in_model(lora, base.bfloat16())
        for name, parameter in self.base.named_parameters():
            if "lora" in name:
                parameter.data = parameter.data.float()
        self.heads = Heads(base.config.hidden_size)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        states, heads = self._encode(batch.turns)[0], self.heads
        allowed, acts = self._padded(batch.acts, 0), heads.act(states).log_softmax(-1)
        likelihood = acts.masked_fill(~allowed, -1e4).logsumexp(-1) + _SMOOTHING * acts.mean(-1)
        starts, tags = self._padded(batch.starts), heads.tag(states)
        is_known = starts != IGNORED
        misses = binary_cross_entropy_with_logits(
            heads.start(states)[..., 0], starts.float(), is_known.float(), reduction="sum"
        )
        relations = torch.tensor(batch.relations, device=states.device)
        return {
            "act": -likelihood[allowed.any(-1)].mean(),
            "start": 4 * misses / is_known.sum().clamp(1),
            "tag": 2 * cross_entropy(tags.flatten(0, 1), self._padded(batch.tags).flatten()),
            "link": cross_entropy(*self.links(batch, states, tags)),
            "relation": 2
            * cross_entropy(heads.relation(self._mean(batch.pairs)), relations, label_smoothing=_SMOOTHING),
        }

    def links(self, batch: Batch, states: Tensor, tag_logits: Tensor) -> tuple[Tensor, Tensor]:
        """For each link, the scores of all targets and last of none, and the right one's index."""
        links, heads, none = batch.links, self.heads, len(batch.targets)
        inside, allowed = (
            np.zeros((len(links), states.shape[1]), np.float32),
            np.zeros((len(links), none), bool),
        )
        for row, link in enumerate(links):
            inside[row, link.first : link.end], allowed[row, link.candidates] = 1, True
        columns = [(link.turn, link.head == "segment", link.head == "unmarked") for link in links]
        turns, is_segment, is_unmarked = torch.tensor(columns, device=states.device).T[:, :, None]
        # Where the corpus marks no span, the model's own guess at it weights the tokens.
        guessed = tag_logits.detach().softmax(-1)[turns[:, 0], :, 1:3].sum(-1) + 0.02
        weights = torch.from_numpy(inside).to(states.device) * torch.where(is_unmarked.bool(), guessed, 1)
        pooled = (states[turns[:, 0]] * weights[..., None]).sum(1) / weights.sum(1, keepdim=True)
        query = torch.where(is_segment.bool(), heads.segment(pooled), heads.span(pooled))
        targets = normalize(heads.target(self._mean(batch.targets)))
        scores = heads.scale * normalize(query[:, :-1]) @ targets.T
        scores = scores.masked_fill(~torch.from_numpy(allowed).to(states.device), -1e4)
        answers = torch.tensor([none if link.answer is None else link.answer for link in links])
        return torch.cat([scores, query[:, -1:] + heads.none], 1), answers.to(states.device)

    def by_rate(self) -> dict[float, list[Tensor]]:
        """The trained tensors, by the factor on their learning rate. New heads learn fastest."""
        factors = {
            r"lora_A": 1.0,
            r"lora_B": 2.0,
            r"heads\.(start|act|tag|relation|scale|none)": 10.0,
            r"heads\.(target|span|segment)": 0.3,
        }
        named = list(self.named_parameters())
        return {factor: [p for name, p in named if re.search(form, name)] for form, factor in factors.items()}

    def adapter(self) -> dict[str, Tensor]:
        """The trained tensors, named as audio/models/dialogue/convert.py reads them."""
        renamed = {
            "base_layer.": "",
            "lora_A.default.weight": "down",
            "lora_B.default.weight": "up",
            "base.": "",
        }
        tensors: dict[str, Tensor] = {}
        for name, parameter in self.named_parameters():
            for old, new in renamed.items():
                name = name.replace(old, new)
            tensors |= {name: parameter.detach().half().cpu()} if parameter.requires_grad else {}
        return tensors

    def _mean(self, texts: Sequence[Encoding]) -> Tensor:
        states, mask = self._encode(texts)
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    def _encode(self, texts: Sequence[Encoding]) -> tuple[Tensor, Tensor]:
        """Texts of like length run together, in few shapes, since a CPU compiles its kernels for each."""
        rows = self._padded([np.array([text.ids, text.attention_mask, text.type_ids]).T for text in texts], 0)
        states = torch.zeros(*rows.shape[:2], self.base.config.hidden_size, device=rows.device)
        order, size = np.argsort([-len(text) for text in texts]), 192 if rows.is_cuda else 12
        for group in np.split(order, range(size, len(order), size)):
            ids, mask, types = rows[group, : _rounded_up(len(texts[group[0]]))].unbind(-1)
            with torch.autocast(rows.device.type, torch.bfloat16), disable_input_dtype_casting(self.base):
                output = self.base(input_ids=ids, attention_mask=mask, token_type_ids=types)
            states[group, : ids.shape[1]] = output.last_hidden_state.float()
        return states, rows[..., 1]

    def _padded(self, rows: Sequence[Any], padding: int = IGNORED) -> Tensor:
        padded = pad_sequence([torch.from_numpy(row) for row in rows], True, padding).movedim(1, -1)
        more = _rounded_up(padded.shape[-1]) - padded.shape[-1]
        return pad(padded, (0, more), value=padding).movedim(-1, 1).to(self.heads.scale.device)


def _rounded_up(length: int) -> int:
    return length + -length % 8

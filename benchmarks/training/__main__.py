"""python -m benchmarks.training SGD_FOLDER: trains the adapter, and writes it where the product reads it.

Needs `pip install torch transformers peft`, and a clone of
google-research-datasets/dstc8-schema-guided-dialogue, of which only the train set is read.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from transformers import AutoModel, get_linear_schedule_with_warmup

from audio.models import dialogue
from audio.models.dialogue.labels import BASE, MAX_TOKENS
from audio.models.files import REVISIONS
from benchmarks.training.batches import Batches
from benchmarks.training.network import Network
from benchmarks.training.scenes import Scene, Statement, read_scenes, read_statements
from benchmarks.training.sgd import read_sgd

STEPS, RANK, RATE = 3000, 24, 1.5e-3
_WARM_UP = 30


def labelled() -> tuple[list[Scene], list[Statement]]:
    here = Path(__file__).parent
    scenes = [scene for path in sorted(here.glob("turns/*.txt")) for scene in read_scenes(path)]
    return scenes, [each for path in sorted(here.glob("statements/*.txt")) for each in read_statements(path)]


def load(base: str, revision: str | None, rank: int) -> tuple[Network, Tokenizer]:
    torch.manual_seed(0)
    attention = "sdpa" if torch.cuda.is_available() else "eager"  # whichever trains faster there
    network = Network(
        AutoModel.from_pretrained(
            base, revision=revision, add_pooling_layer=False, attn_implementation=attention
        ),
        rank,
    )
    tokenizer = (
        Tokenizer.from_file(f"{base}/tokenizer.json")
        if revision is None
        else Tokenizer.from_pretrained(base, revision)
    )
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return network.to("cuda" if torch.cuda.is_available() else "cpu"), tokenizer


def train(
    network: Network, batches: Batches, steps: Sequence[int], rate: float
) -> Iterator[dict[str, float]]:
    """Yields the losses of each step."""
    trained = [tensor for tensor in network.parameters() if tensor.requires_grad]
    groups = [{"params": tensors, "lr": rate * factor} for factor, tensors in network.by_rate().items()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, _WARM_UP, len(steps))
    for step in steps:
        losses = network.losses(batches[step])
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        yield {name: loss.item() for name, loss in losses.items()}


def main(corpus: Path) -> None:
    (scenes, statements), (network, tokenizer) = labelled(), load(BASE, REVISIONS[BASE], RANK)
    batches = Batches(scenes + read_sgd(corpus), statements, tokenizer)
    for step, losses in enumerate(train(network, batches, range(STEPS), RATE)):
        print(step, *(f"{name} {loss:.3f}" for name, loss in losses.items()), flush=True)
    save_file(network.adapter(), Path(dialogue.__file__).with_name("adapter.safetensors"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

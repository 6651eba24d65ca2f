"""`python -m training.train NET FOLDER --steps N` trains one net on the shards in FOLDER.

It writes FOLDER/NET.pt, NET.onnx and their record NET.json as it goes, and goes on from there when run again.
"""

import argparse
import copy
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnx  # type: ignore[import-not-found,unused-ignore]
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import record
from training.batches import Batch, Shards
from training.nets import Finder, Locator, Reader, Surveyor
from training.render.dice import Dice
from vision import classes
from vision.classes import Kind

_CHECKPOINT_STEPS = 500


def _locator_loss(heat: Tensor, wanted: Tensor) -> list[Tensor]:
    return [functional.binary_cross_entropy_with_logits(heat.float(), wanted)]


def _surveyor_loss(
    outputs: tuple[Tensor, Tensor], kinds: Tensor, prints: Tensor, beyond: Tensor, offsets: Tensor
) -> list[Tensor]:
    squares, typical = (output.float() for output in outputs)
    tile = (kinds == Kind.LETTER) | (kinds == Kind.BLANK)
    misplaced = functional.smooth_l1_loss(
        squares[:, classes.SURVEY_OFFSETS].permute(0, 2, 3, 1), offsets, reduction="none", beta=0.3
    )
    is_typical = torch.stack([kinds == Kind.LETTER, prints == 0], 1).float()
    return [
        3 * functional.cross_entropy(squares[:, classes.SURVEY_KINDS], kinds),
        0.25 * functional.cross_entropy(squares[:, classes.SURVEY_PRINTS], prints),
        0.5 * functional.binary_cross_entropy_with_logits(squares[:, classes.SURVEY_BEYOND], beyond),
        0.4 * (misplaced[..., :2] * tile[..., None]).mean(),
        0.15 * (misplaced[..., 2:] * (kinds == Kind.EMPTY)[..., None]).mean(),
        0.3 * functional.binary_cross_entropy_with_logits(typical, is_typical),
    ]


def _finder_loss(outputs: Tensor, wanted: Tensor, weights: Tensor) -> list[Tensor]:
    outputs, odds = outputs.float(), slice(0, classes.FIND_OFFSET.start)
    wrong = functional.binary_cross_entropy_with_logits(outputs[:, odds], wanted[:, odds], reduction="none")
    off = functional.smooth_l1_loss(
        outputs[:, odds.stop :], wanted[:, odds.stop :], reduction="none", beta=0.2
    )
    each = (torch.cat([wrong, off], 1) * weights).mean((0, 2, 3))
    return [
        3 * each[classes.FIND_TILE],
        2 * each[classes.FIND_BLANK],
        2 * each[classes.FIND_FOREIGN],
        1.5 * each[classes.FIND_OFFSET].sum(),
        each[classes.FIND_TURN].sum(),
        0.7 * each[classes.FIND_SHAPE].sum(),
    ]


def _reader_loss(outputs: Tensor, faces: Tensor, values: Tensor, poses: Tensor) -> list[Tensor]:
    outputs = outputs.float()
    any_letter = outputs[:, classes.READ_FACES].log_softmax(1)[:, : classes.BLANK_FACE].logsumexp(1)
    return [
        -(any_letter * (poses > 0)).mean(),
        functional.cross_entropy(outputs[:, classes.READ_FACES], faces, label_smoothing=0.002),
        0.4 * functional.cross_entropy(outputs[:, classes.READ_VALUES], values),
        0.4 * functional.cross_entropy(outputs[:, classes.READ_POSES], poses),
    ]


@dataclass(frozen=True)
class Task:
    net: Callable[[], nn.Module]
    batch: Callable[[Shards], Batch]
    loss: Callable[..., list[Tensor]]
    free_axes: dict[int, str]


TASKS = {
    "locator": Task(Locator, Shards.scenes, _locator_loss, {2: "height", 3: "width"}),
    "surveyor": Task(Surveyor, Shards.views, _surveyor_loss, {}),
    "finder": Task(Finder, Shards.cells, _finder_loss, {2: "height", 3: "width"}),
    "reader": Task(Reader, Shards.faces, _reader_loss, {0: "tiles"}),
}
_EXAMPLE_SHAPES = {
    "locator": (1, 3, 64, 64),
    "surveyor": (1, 3, 544, 544),
    "finder": (1, 3, 64, 64),
    "reader": (2, 1, 48, 48),
}


def _export(name: str, net: nn.Module, path: Path) -> None:
    plain = copy.deepcopy(net).eval()
    unfinished = path.with_suffix(".unfinished")
    example, axes = (torch.zeros(_EXAMPLE_SHAPES[name]),), {"x": TASKS[name].free_axes}
    torch.onnx.export(plain, example, unfinished, input_names=["x"], dynamic_axes=axes, dynamo=False)
    unfinished.replace(path)


def _borrow(net: nn.Module, model: Path, pictures: Tensor) -> None:
    """Take the first layers of a shipped net, as far as they have the same shape."""
    graph = onnx.load(model).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    theirs = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    ours = [
        each for each in net.modules() if isinstance(each, nn.Sequential) and isinstance(each[0], nn.Conv2d)
    ]
    with torch.no_grad():
        for layer, (weight, bias) in zip(ours, theirs, strict=False):
            conv, norm = layer[0], layer[1]
            if conv.get_parameter("weight").shape != weight.shape:
                break
            # The export folded each normalisation into its convolution; this takes them apart again.
            conv.get_parameter("weight").copy_(weight)
            sums = conv(pictures)
            norm.get_parameter("weight").copy_(sums.std((0, 2, 3)))
            norm.get_parameter("bias").copy_(sums.mean((0, 2, 3)) + bias)
            conv.get_parameter("weight").div_(weight.flatten(1).norm(dim=1)[:, None, None, None] + 1e-6)
            sums = conv(pictures)
            pictures = layer(pictures)
            norm.get_buffer("running_mean").copy_(sums.mean((0, 2, 3)))
            norm.get_buffer("running_var").copy_(sums.var((0, 2, 3)))
    if isinstance(net, Reader):
        _borrow_heads(net, stored)


def _borrow_heads(net: Reader, stored: dict[str, Tensor]) -> None:
    """The rest of a shipped reader. Faces that it did not know start as the mean of its letters."""
    dense = next(each for name, each in stored.items() if "MatMul" in name)
    weights = stored["faces.weight"] + stored["letter_parts"].T @ stored["parts.weight"]
    biases = stored["faces.bias"] + stored["letter_parts"].T @ stored["parts.bias"]
    state = {name: each for name, each in stored.items() if name.startswith(("body", "embedding", "values"))}
    for name, old in (("weight", weights), ("bias", biases)):
        new = old[:-2].mean(0).expand(classes.FACES - len(old), *old.shape[1:])
        state[f"faces.{name}"] = torch.cat([old[:-2], new, old[-2:]])
        state[f"parts.{name}"] = torch.zeros_like(net.parts.get_parameter(name))
    net.load_state_dict(state | {"body.7.weight": dense.T}, strict=False)


def train(name: str, folder: Path, *, steps: int, rate: float, seed: int, start_from: Path | None) -> None:
    task, checkpoint = TASKS[name], folder / f"{name}.pt"
    torch.manual_seed(seed)
    net = task.net()
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload,unused-ignore]
    weights = [p for p in net.parameters() if p.requires_grad]
    groups = [
        {"params": [p for p in weights if p.ndim > 1], "weight_decay": 0.05},
        {"params": [p for p in weights if p.ndim == 1], "weight_decay": 0},
    ]
    optimiser, done = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True), 0
    state, borrowed = {}, {}
    if checkpoint.exists():
        state = torch.load(checkpoint)
        net.load_state_dict(state["net"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["step"]
    elif start_from and start_from.suffix == ".onnx":
        examples = Shards(folder, Dice(seed))
        _borrow(
            net, start_from, torch.from_numpy(np.concatenate([task.batch(examples)[0] for _ in range(8)]))
        )
        state = json.loads(start_from.with_suffix(".json").read_text(encoding="utf-8"))
        borrowed = {"layers_from": {start_from.name: record.digest(start_from)}}
    elif start_from:
        state = torch.load(start_from)
        net.load_state_dict(state["net"])
    shards, history, started = Shards(folder, Dice(f"{seed} {done}")), [], time.monotonic()
    # Without the processor's help, bfloat16 is six times slower than float32.
    halved = torch.cpu._is_avx512_bf16_supported()
    # A run that is taken up again draws other batches than one that never stopped, so each run is recorded.
    earlier_runs = state.get("runs", [{"unrecorded": True}]) if state else []
    run: record.Record = {
        "seed": seed,
        "rate": rate,
        "steps": steps,
        "first_step": done + 1,
        "bfloat16": halved,
        **borrowed,
    }
    run |= {"threads": torch.get_num_threads(), **record.surroundings(), "shards": record.of_shards(folder)}
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / 150, 1, 1.6 * (1 - step / steps) + 0.005)
        pictures, *labels = (torch.from_numpy(part) for part in task.batch(shards))
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            outputs = net(pictures.contiguous(memory_format=torch.channels_last))
        losses = torch.stack(task.loss(outputs, *labels))
        optimiser.zero_grad()
        torch.autograd.backward(losses.sum())
        optimiser.step()
        history.append(losses.tolist())
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            print(name, step, f"{time.monotonic() - started:.0f} s", np.mean(history, 0).round(4), flush=True)
            history.clear()
            runs, model = [*earlier_runs, run | {"last_step": step}], checkpoint.with_suffix(".onnx")
            state = {"net": net.state_dict(), "optimiser": optimiser.state_dict(), "step": step, "runs": runs}
            torch.save(state, checkpoint)
            _export(name, net, model)
            record.write(checkpoint.with_suffix(".json"), {"sha256": record.digest(model), "runs": runs})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=TASKS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=4e-3, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument(
        "--start-from", type=Path, help="a checkpoint of an earlier round, or a net with its record"
    )
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)  # the tails of the locator's heat maps would double a step's time
    cv2.setNumThreads(1)
    train(args.net, args.folder, steps=args.steps, rate=args.rate, seed=args.seed, start_from=args.start_from)


if __name__ == "__main__":
    main()

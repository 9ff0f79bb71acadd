"""The network that reads a strip. src/tools/recover/page/network.rs runs the same layers."""

import sys
from collections.abc import Iterator

import numpy as np
import torch
from rows import MARK, Floats, Press
from torch import Tensor, nn
from torch.nn import functional

CLASSES, MEASURES, BATCH = MARK + 1, 6, 24
# Muon's learning rate, as a multiple of AdamW's.
MUON_RATE = 4
# Outputs, kernel, stride, padding and dilation, each as (down, across). A layer that keeps its shape adds to its input.
LAYERS = [
    (16, (4, 3), (2, 1), (1, 1), (1, 1)),
    (48, (3, 5), (2, 3), (1, 1), (1, 1)),
    (64, (3, 3), (2, 1), (1, 1), (1, 1)),
    (128, (3, 3), (1, 1), (0, 1), (1, 1)),
    (128, (1, 3), (1, 1), (0, 1), (1, 1)),
    (128, (1, 3), (1, 1), (0, 3), (1, 3)),
    (128, (1, 3), (1, 1), (0, 7), (1, 7)),
]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = [1] + [layer[0] for layer in LAYERS]
        self.layers = [nn.Conv2d(size, *layer, bias=False) for size, layer in zip(inputs, LAYERS, strict=False)]
        self.norms = [nn.BatchNorm2d(size) for size in inputs[1:]]
        self.head = nn.Conv2d(inputs[-1], CLASSES + MEASURES, 1)
        self.body = nn.ModuleList([*self.layers, *self.norms])

    def forward(self, x: Tensor) -> Tensor:
        for layer, norm in zip(self.layers, self.norms, strict=True):
            y = norm(layer(x)).relu_()
            x = x + y if x.shape == y.shape else y
        return self.head(x).squeeze(2)

    def to_bytes(self) -> bytes:
        """Each layer's weights as (down, across, input, output), then its biases, in bfloat16."""
        parts: list[Tensor] = []
        for layer, norm in zip(self.layers, self.norms, strict=True):
            assert norm.running_var is not None and norm.running_mean is not None
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            parts += [layer.weight.permute(2, 3, 1, 0) * gain, norm.bias - norm.running_mean * gain]
        assert self.head.bias is not None
        parts += [self.head.weight.permute(2, 3, 1, 0), self.head.bias]
        return torch.cat([part.detach().flatten() for part in parts]).bfloat16().view(torch.int16).numpy().tobytes()


def batches(press: Press) -> Iterator[tuple[Tensor, Tensor]]:
    """Printing costs more than learning, so each row is drawn from a pool about twice."""
    pool: list[tuple[Floats, Floats]] = [row for _ in range(200) for row in press.sheet()]
    while True:
        pool = pool[-12000:] + press.sheet()
        strips, truths = zip(*press.rng.sample(pool, BATCH), strict=True)
        yield torch.from_numpy(np.stack(strips)).unsqueeze(1), torch.from_numpy(np.stack(truths))


def losses(output: Tensor, truth: Tensor) -> Tensor:
    label, middle, is_monospaced, is_inverse, *geometry = truth.unbind(1)
    near, even, inverse, *measured = output[:, CLASSES:].unbind(1)
    inked = (label > 0).float()
    weight = (0.15 + middle) * (1 - 0.3 * inked * (1 - is_monospaced))
    wrong = functional.cross_entropy(output[:, :CLASSES], label.long(), reduction="none")
    off = [(said - true * scale).abs() for said, true, scale in zip(measured, geometry, (0.5, 5, 5), strict=True)]
    return torch.stack(
        [
            (wrong * weight).sum() / weight.sum(),
            functional.binary_cross_entropy_with_logits(near, middle),
            0.3 * functional.binary_cross_entropy_with_logits(even, is_monospaced, inked),
            0.5 * functional.binary_cross_entropy_with_logits(inverse, is_inverse, 0.15 + middle),
            0.15 * ((off[0] + off[1] + off[2]) * inked * (label != MARK)).mean(),
        ]
    )


def orthogonal(gradient: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration. PyTorch's own works in bfloat16, which is slow on most processors."""
    matrix = gradient.flatten(1) / (gradient.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * square + 2.0315 * square @ square) @ matrix
    return matrix.view(gradient.shape)


def train(press: Press, steps: int) -> Iterator[Network]:
    """Yields the network from time to time, and at the end. The inner layers learn by Muon, and the rest by AdamW."""
    network = Network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    momenta = {layer.weight: torch.zeros_like(layer.weight) for layer in network.layers[1:]}
    others = [parameter for parameter in network.parameters() if parameter not in momenta]
    optimiser = torch.optim.AdamW(others, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.02, anneal_strategy="linear")
    recent = torch.zeros(5)
    for step, (strips, truth) in zip(range(1, steps + 1), batches(press), strict=False):
        loss = losses(network(strips.contiguous(memory_format=torch.channels_last)), truth)
        network.zero_grad()
        loss.sum().backward()
        rate = MUON_RATE * optimiser.param_groups[0]["lr"]
        for weight, momentum in momenta.items():
            momentum.lerp_(weight.grad, 0.05)
            weight.data.mul_(1 - rate * 0.02).sub_(orthogonal(weight.grad.lerp(momentum, 0.95)), alpha=rate)
        optimiser.step()
        schedule.step()
        recent = recent.lerp(loss.detach(), 0.01)
        if step % 500 == 0 or step == steps:
            print(step, recent.numpy().round(3), file=sys.stderr)
            yield network

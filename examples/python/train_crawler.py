"""Trains a small network to drive the crawler, by gradients through contact and friction.

The network sees the phase of a clock and a segment's place along the body, and says how much that segment bends.

    PYTHONPATH=build/python python3 examples/python/train_crawler.py
"""

import math

import torch

import pliant
import pliant.torch

SEGMENTS = 6
STEPS = 150
PERIOD = 75  # steps
STRAIN = 0.1  # the most that the muscles can do


def stretches(network: torch.nn.Module) -> dict[str, dict[str, torch.Tensor]]:
    steps, places = torch.meshgrid(torch.arange(1.0, STEPS + 1), torch.linspace(-1, 1, SEGMENTS), indexing="ij")
    phase = 2 * math.pi * steps / PERIOD
    bend = STRAIN * network(torch.stack([phase.sin(), phase.cos(), places], dim=-1))[..., 0]
    bend = bend * (steps / 20).clamp(max=1)  # a gentle start
    sides = {"upper": 1 + bend, "lower": 1 - bend}
    return {f"{side}{i}": {"stretch": stretch[:, i]} for side, stretch in sides.items() for i in range(SEGMENTS)}


def train(rounds: int) -> tuple[list[float], torch.nn.Module]:
    """Gives the distance of each round, and the network."""
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Linear(3, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1), torch.nn.Tanh())
    optimizer = torch.optim.Adam(network.parameters(), lr=0.03)
    distances: list[float] = []
    for _ in range(rounds):
        distance = pliant.torch.rollout("crawler", commands=stretches(network)).probes["advance"][-1, 0]
        distances.append(distance.item())
        print(f"round {len(distances):2}: {1e3 * distances[-1]:6.2f} mm")
        optimizer.zero_grad()
        (-1e3 * distance).backward()
        optimizer.step()
    return distances, network


def save_gif(network: torch.nn.Module, path: str) -> None:
    crawler = pliant.Simulation("crawler")
    recording = pliant.Recording(crawler)
    commands = stretches(network.requires_grad_(False))
    for step in range(STEPS):
        for muscle, keys in commands.items():
            crawler.command(muscle, "stretch", keys["stretch"][step])
        crawler.step()
        if step % 3 == 0:
            recording.capture()
    pliant.animate(recording, plots="advance.x").save(path)


if __name__ == "__main__":
    save_gif(train(rounds=30)[1], "trained_crawler.gif")
    print("wrote trained_crawler.gif")
